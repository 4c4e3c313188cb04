//! A whole match as the page needs it. `page/types.d.ts` is the other side of these types.

use arena_engine::constants::{MAX_HP, MISSILE_RADIUS, MUZZLE_OFFSET, RELOAD_FRAMES, TANK_RADIUS};
use arena_engine::{Action, Drive, Missile, Outcome, Side, Tank, World};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde_json::json;

use crate::bot_output::BotOutput;
use crate::column::Column;
use crate::effect::{Effect, effects};
use arena_bot::PlayedFrame;

/// Gathers the frames of a match. It never sees a bot's source, so its page is safe to share.
#[derive(Serialize)]
pub struct Film {
    /// As text, since JavaScript's numbers would round it.
    seed: String,
    frames: u32,
    frame_limit: u32,
    outcome: Option<Outcome>,
    verdict: Option<[String; 2]>,
    rules: serde_json::Value,
    grid: Vec<String>,
    bots: [BotFilm; 2],
    /// By ascending id.
    missiles: Vec<MissileFilm>,
    effects: Vec<TimedEffect>,
}

/// A finished [`Film`], compressed.
pub struct Reel(String);

#[derive(Serialize)]
struct BotFilm {
    name: String,
    tank: TankColumns,
    action: ActionColumns,
    output: Option<BotOutput>,
}

#[derive(Default, Serialize)]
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

#[derive(Default, Serialize)]
struct ActionColumns {
    drive: Column,
    /// -1 keeps the angle.
    steer: Column<10>,
    fire: Column,
    barrier: Column,
}

#[derive(Serialize)]
struct MissileFilm {
    id: u32,
    owner: Side,
    first: u32,
    path: MissileColumns,
}

#[derive(Default, Serialize)]
struct MissileColumns {
    x: Column<1000>,
    y: Column<1000>,
    vx: Column<1000>,
    vy: Column<1000>,
    bounced: Column,
    /// 0 for one that would miss that tank.
    eta_a: Column,
    eta_b: Column,
}

#[derive(Serialize)]
struct TimedEffect {
    frame: u32,
    #[serde(flatten)]
    effect: Effect,
}

impl Film {
    /// `fuel` is what each call may use in a live match, and `None` for a replay.
    pub fn new(names: [&str; 2], start: &World, seed: u64, fuel: Option<u64>) -> Self {
        let field = start.field();
        Self {
            seed: seed.to_string(),
            frames: 0,
            frame_limit: start.frames_left(),
            outcome: None,
            verdict: None,
            rules: json!({
                "max_hp": MAX_HP,
                "tank_radius": TANK_RADIUS.to_num::<f64>(),
                "missile_radius": MISSILE_RADIUS.to_num::<f64>(),
                "muzzle_offset": MUZZLE_OFFSET.to_num::<f64>(),
                "reload_frames": RELOAD_FRAMES,
                "drives": Drive::ALL,
            }),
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
            effects: Vec::new(),
        }
    }

    /// Ends with this heading and sentence in place of the winner. A film that stops before its
    /// match does needs them.
    pub fn with_verdict(self, verdict: Option<[String; 2]>) -> Self {
        Self { verdict, ..self }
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
        let rounded = |length: f64| (length * 100.0).round() / 100.0;
        self.effects.extend(effects(frame.events).into_iter().map(|effect| TimedEffect {
            frame: number,
            effect: Effect { x: rounded(effect.x), y: rounded(effect.y), ..effect },
        }));
    }

    /// Ends the film with the world after its last frame.
    pub fn finish(mut self, end: &World) -> Reel {
        self.add_world(end);
        (self.frames, self.outcome) = (end.frame(), end.outcome());
        let json = serde_json::to_vec(&self).expect("a film has only text for keys");
        drop(self);
        Reel(BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&json, 6)))
    }

    fn add_world(&mut self, world: &World) {
        for side in Side::BOTH {
            self.bots[side].tank.push(&world.tanks()[side]);
        }
        for missile in world.missiles() {
            let (id, owner, first) = (missile.id, missile.owner, world.frame());
            let at = self.missiles.partition_point(|known| known.id < id);
            if at == self.missiles.len() {
                self.missiles.push(MissileFilm { id, owner, first, path: Default::default() });
            }
            self.missiles[at].path.push(missile, world.tanks());
        }
    }
}

impl Reel {
    /// Base64 of the film's JSON in zlib's format, which is what the page unpacks.
    pub fn as_str(&self) -> &str {
        &self.0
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
    fn push(&mut self, missile: &Missile, tanks: &[Tank; 2]) {
        let ((x, y), (vx, vy)) = (missile.position().to_f64(), missile.velocity().to_f64());
        let eta = |side| missile.eta(side, tanks[side].position).unwrap_or(0);
        self.x.push(x);
        self.y.push(y);
        self.vx.push(vx);
        self.vy.push(vy);
        self.bounced.push(missile.bounced());
        self.eta_a.push(eta(Side::A));
        self.eta_b.push(eta(Side::B));
    }
}
