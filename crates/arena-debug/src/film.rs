//! A whole match as the page needs it, so that the page works out no rule.

use arena_bot::{FRAMES_A_SECOND, PlayedFrame, Report, incoming_missiles};
use arena_engine::constants::{MAX_HP, MISSILE_RADIUS, MUZZLE_OFFSET, RELOAD_FRAMES, TANK_RADIUS};
use arena_engine::{Action, Drive, Missile, Side, Tank, World};
use serde::{Serialize, Serializer};
use subpy_message::Message;
use ts_rs::TS;

use crate::Reel;
use crate::bot_output::BotOutput;
use crate::column::Column;
use crate::effect::{Effect, effects};
use crate::wording::{Banner, describe_ending, describe_hit};

/// Gathers the frames of a match. It never sees a bot's source, so its page is safe to share.
#[derive(Serialize, TS)]
pub struct Film {
    /// As text, since JavaScript's numbers would round it.
    #[serde(serialize_with = "as_text")]
    #[ts(type = "string")]
    seed: u64,
    /// The frames played. The world after the last of them has this number.
    frames: u32,
    frame_limit: u32,
    /// The name of the lesson and position that it shows, if it is an exercise.
    #[ts(type = "string | null")]
    exercise: Option<Message>,
    banner: Option<Banner>,
    rules: Rules,
    /// Map letters.
    grid: Vec<String>,
    bots: [BotFilm; 2],
    /// By ascending id.
    missiles: Vec<MissileFilm>,
    /// The most frames for which any of them flew.
    longest_flight: u32,
    effects: Vec<TimedEffect>,
    hits: Vec<Hit>,
}

/// The sizes and names that the page draws with. Lengths are in cells.
#[derive(Serialize, TS)]
struct Rules {
    max_hp: u8,
    tank_radius: f64,
    missile_radius: f64,
    muzzle_offset: f64,
    reload_frames: u32,
    frames_a_second: u32,
    drives: Vec<&'static str>,
}

/// A missile reaches a tank or its barrier.
#[derive(Serialize, TS)]
struct Hit {
    frame: u32,
    #[ts(type = "SideKey")]
    side: Side,
    #[ts(type = "string")]
    sentence: Message,
}

#[derive(Serialize, TS)]
struct BotFilm {
    name: String,
    tank: TankColumns,
    action: ActionColumns,
    output: Option<BotOutput>,
}

#[derive(Default, Serialize, TS)]
struct TankColumns {
    x: Column<1000>,
    y: Column<1000>,
    angle: Column<10>,
    vx: Column<1000>,
    vy: Column<1000>,
    hp: Column,
    reload: Column,
    can_fire: Column,
    barrier: Column,
    barrier_cooldown: Column,
}

#[derive(Default, Serialize, TS)]
struct ActionColumns {
    drive: Column,
    /// -1 keeps the angle.
    steer: Column<10>,
    fire: Column,
    barrier: Column,
}

#[derive(Serialize, TS)]
struct MissileFilm {
    id: u32,
    #[ts(type = "SideKey")]
    owner: Side,
    first: u32,
    path: MissileColumns,
}

#[derive(Default, Serialize, TS)]
struct MissileColumns {
    x: Column<1000>,
    y: Column<1000>,
    vx: Column<1000>,
    vy: Column<1000>,
    bounced: Column,
    /// 0 for one that would miss that tank.
    eta_a: Column,
    eta_b: Column,
    /// Its place in that tank's `incoming_missiles`, from 1; 0 if it is not among them.
    rank_a: Column,
    rank_b: Column,
}

/// Something that happened in the step from `frame` to the next.
#[derive(Serialize, TS)]
struct TimedEffect {
    frame: u32,
    #[serde(flatten)]
    effect: Effect,
}

fn as_text<S: Serializer>(number: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(number)
}

impl Film {
    /// `fuel` is what each call may use in a live match, and `None` for a replay.
    pub fn new(names: [&str; 2], start: &World, seed: u64, fuel: Option<u64>) -> Self {
        let field = start.field();
        Self {
            seed,
            frames: 0,
            frame_limit: start.frames_left(),
            exercise: None,
            banner: None,
            rules: Rules {
                max_hp: MAX_HP,
                tank_radius: TANK_RADIUS.to_num(),
                missile_radius: MISSILE_RADIUS.to_num(),
                muzzle_offset: MUZZLE_OFFSET.to_num(),
                reload_frames: RELOAD_FRAMES,
                frames_a_second: FRAMES_A_SECOND,
                drives: Drive::ALL.map(Drive::name).into(),
            },
            grid: (field.rows())
                .map(|row| row.map(|cell| field.terrain(cell).letter()).collect())
                .collect(),
            bots: names.map(|name| BotFilm {
                name: name.to_owned(),
                tank: TankColumns::default(),
                action: ActionColumns::default(),
                output: fuel.map(BotOutput::new),
            }),
            missiles: Vec::new(),
            longest_flight: 0,
            effects: Vec::new(),
            hits: Vec::new(),
        }
    }

    /// Makes it the film of an exercise, which has a name, and a verdict in place of the winner. It
    /// may stop before its match does.
    pub fn of_exercise(self, name: Message, verdict: Banner) -> Self {
        Self { exercise: Some(name), banner: Some(verdict), ..self }
    }

    /// Adds the next frame.
    pub fn add(&mut self, frame: &PlayedFrame) {
        let number = frame.world.frame();
        self.add_world(frame.world);
        for side in Side::BOTH {
            let bot = &mut self.bots[side];
            bot.action.push(frame.actions[side]);
            if let (Some(output), Some(turns)) = (&mut bot.output, &frame.turns) {
                output.add(number, &turns[side]);
            }
        }
        let hits = frame.events.iter().filter_map(describe_hit);
        self.hits.extend(hits.map(|(side, sentence)| Hit { frame: number, side, sentence }));
        let rounded = |length: f64| (length * 100.0).round() / 100.0;
        self.effects.extend(effects(frame.events).into_iter().map(|effect| TimedEffect {
            frame: number,
            effect: Effect { x: rounded(effect.x), y: rounded(effect.y), ..effect },
        }));
    }

    /// Ends the film with the world after its last frame.
    pub fn finish(mut self, end: &World) -> Reel {
        self.add_world(end);
        self.frames = end.frame();
        let names = self.bots.each_ref().map(|bot| bot.name.as_str());
        let ending =
            end.outcome().map(|_| describe_ending(&Report::of_world(end, self.seed, names)));
        self.banner = self.banner.take().or(ending);
        Reel::of(self)
    }

    fn add_world(&mut self, world: &World) {
        for side in Side::BOTH {
            self.bots[side].tank.push(&world.tanks()[side]);
        }
        let incoming = Side::BOTH
            .map(|side| incoming_missiles(world.missiles(), side, world.tanks()[side].position));
        for missile in world.missiles() {
            let (id, owner, first) = (missile.id, missile.owner, world.frame());
            let at = self.missiles.partition_point(|known| known.id < id);
            if at == self.missiles.len() {
                self.missiles.push(MissileFilm { id, owner, first, path: Default::default() });
            }
            let ranks =
                incoming.each_ref().map(|list| list.iter().position(|(each, _)| each.id == id));
            self.longest_flight =
                self.longest_flight.max(world.frame() + 1 - self.missiles[at].first);
            self.missiles[at].path.push(missile, world.tanks(), ranks);
        }
    }
}

impl TankColumns {
    fn push(&mut self, tank: &Tank) {
        self.x.push(tank.position.x.to_num::<f64>());
        self.y.push(tank.position.y.to_num::<f64>());
        self.angle.push(tank.angle.degrees());
        self.vx.push(tank.velocity.x.to_num::<f64>());
        self.vy.push(tank.velocity.y.to_num::<f64>());
        self.hp.push(tank.hp);
        self.reload.push(tank.reload);
        self.can_fire.push(tank.can_fire());
        self.barrier.push(tank.barrier());
        self.barrier_cooldown.push(tank.barrier_cooldown);
    }
}

impl ActionColumns {
    fn push(&mut self, action: Action) {
        self.drive.push(action.drive as u8);
        self.steer.push(action.steer.map_or(-1.0, |angle| angle.degrees()));
        self.fire.push(action.fire);
        self.barrier.push(action.barrier);
    }
}

impl MissileColumns {
    fn push(&mut self, missile: &Missile, tanks: &[Tank; 2], ranks: [Option<usize>; 2]) {
        let ((x, y), (vx, vy)) = (missile.position().to_f64(), missile.velocity().to_f64());
        let eta = |side| missile.eta(side, tanks[side].position).unwrap_or(0);
        self.x.push(x);
        self.y.push(y);
        self.vx.push(vx);
        self.vy.push(vy);
        self.bounced.push(missile.bounced());
        self.eta_a.push(eta(Side::A));
        self.eta_b.push(eta(Side::B));
        let [a, b] = ranks.map(|rank| rank.map_or(0, |rank| rank as u32 + 1));
        self.rank_a.push(a);
        self.rank_b.push(b);
    }
}
