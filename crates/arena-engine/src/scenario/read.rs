//! Reads a scenario file, and checks that everything in it has room on the map.

use subpy_message::{Message, msg};
use toml::de::DeTable;

use super::table::{Setting, Table};
use super::{MissileStart, Scenario, TankStart};
use crate::constants::{MATCH_FRAMES, MAX_FRAMES, MAX_HP, MAX_SCENARIO_MISSILES};
use crate::error::admit;
use crate::flight::Flight;
use crate::{Angle, Field, Map, NAMED_MAPS, ReadError, Side, Vec2};

pub(super) const TOP_KEYS: &[&str] = &["map", "frames", "a", "b", "missiles"];
const TANK_KEYS: &[&str] = &["x", "y", "angle", "hp", "reload", "barrier_cooldown"];
const MISSILE_KEYS: &[&str] = &["owner", "x", "y", "angle", "bounced"];

pub(super) fn scenario(text: &str, other_map: Option<Map>) -> Result<Scenario, ReadError> {
    let text = admit(text)?;
    let document = DeTable::parse(text).map_err(|error| not_toml(text, &error))?;
    let top = Table::new(text, 0, document.get_ref(), TOP_KEYS)?;
    let map = other_map.or(top.optional("map", map)?).ok_or_else(|| {
        top.fault(msg!("this scenario has no `map`"))
            .help(msg!("add `map = \"open\"`, or draw one between `map = \"\"\"` and `\"\"\"`"))
    })?;
    let frames = top.optional("frames", |setting| setting.whole(1, MAX_FRAMES))?;
    let mut tanks = [TankStart::USUAL; 2];
    for side in Side::BOTH {
        if let Some(setting) = top.get(side.key()) {
            tanks[side] = tank(&setting.table(TANK_KEYS)?, side, &map)?;
        }
    }
    let mut missiles = Vec::new();
    for setting in top.optional("missiles", Setting::list)?.into_iter().flatten() {
        if missiles.len() == MAX_SCENARIO_MISSILES {
            let message = msg!("a scenario can have at most {MAX_SCENARIO_MISSILES} missiles");
            return Err(setting.fault(message));
        }
        missiles.push(missile(&setting.table(MISSILE_KEYS)?, &map.field)?);
    }
    Ok(Scenario { map: Some(map), frames: frames.unwrap_or(MATCH_FRAMES), tanks, missiles })
}

/// TOML's own message hides the usual cause: a full-width or no-break character that looks right.
fn not_toml(text: &str, error: &toml::de::Error) -> ReadError {
    let offset = error.span().map_or(0, |span| span.start);
    let fault =
        ReadError::at(text, offset, msg!("this is not valid TOML: {why}", why = error.message()));
    let line = text.lines().nth(fault.line - 1).unwrap_or_default();
    match line.split('#').next().and_then(|code| code.chars().find(|c| !c.is_ascii())) {
        Some(odd) => fault.help(msg!(
            "this line has `{odd}` (U+{code:04X}); use plain half-width letters, digits, spaces and \
             quotes",
            code = u32::from(odd)
        )),
        None => fault,
    }
}

fn map(setting: Setting) -> Result<Map, ReadError> {
    let text = setting.string(msg!("a map's name, or its rows between triple quotes"))?;
    if text.starts_with(char::is_alphabetic) && !text.contains('\n') {
        let names: Vec<_> = NAMED_MAPS.iter().map(|map| map.name).collect();
        let wanted = msg!("drawn in place or named ({names})", names = names.join(", "));
        return Map::named(text).ok_or_else(|| setting.must_be(wanted));
    }
    Map::parse(text).map_err(|inner| {
        let outer = setting.fault(Message::default());
        // TOML drops a line break right after the opening quotes. With escapes in the string, its
        // lines are not the file's.
        let rest_of_line = setting.source().trim_start_matches(['"', '\'']);
        let skipped = usize::from(rest_of_line.starts_with(['\r', '\n']));
        let (line, column) = match inner.line + skipped - 1 {
            down if down == 0 || setting.source().contains('\\') => (outer.line, outer.column),
            down => (outer.line + down, inner.column),
        };
        ReadError { line, column, ..inner }
    })
}

fn tank(table: &Table, side: Side, map: &Map) -> Result<TankStart, ReadError> {
    let position = position(table, &map.field, map.starts[side].centre())?;
    if !map.field.fits_tank(position) {
        let (letter, place) = (side.letter(), describe(position));
        let message = msg!("tank {letter} at {place} is inside a wall or water");
        return Err(fault_at_position(table, message).help(msg!(
            "a tank reaches 0.35 each way from its centre, and all of it must be on empty cells"
        )));
    }
    let wait = |key| Ok(table.optional(key, |setting| setting.whole(0, MAX_FRAMES))?.unwrap_or(0));
    let hp = table.optional("hp", |setting| setting.whole(1, MAX_HP.into()))?;
    Ok(TankStart {
        position: Some(position).filter(|&position| position != map.starts[side].centre()),
        angle: table.optional("angle", angle)?,
        hp: hp.map_or(MAX_HP, |hp| hp as u8),
        reload: wait("reload")?,
        barrier_cooldown: wait("barrier_cooldown")?,
    })
}

fn missile(table: &Table, field: &Field) -> Result<MissileStart, ReadError> {
    let required = |key| {
        table.get(key).ok_or_else(|| {
            table
                .fault(msg!("this missile has no `{key}`"))
                .help(msg!("each missile needs `owner`, `x`, `y` and `angle`"))
        })
    };
    let (owner, _, _) = (required("owner")?, required("x")?, required("y")?);
    let sides = msg!("\"a\" or \"b\"");
    let name = owner.string(sides.clone())?;
    let side = Side::BOTH.into_iter().find(|side| side.key().eq_ignore_ascii_case(name));
    let missile = MissileStart {
        owner: side.ok_or_else(|| owner.must_be(sides))?,
        position: position(table, field, Vec2::ZERO)?,
        angle: angle(required("angle")?)?,
        bounced: table.optional("bounced", Setting::boolean)?.unwrap_or(false),
    };
    if field.is_block(Flight::launch(field, missile.position, missile.angle, false).cell) {
        let message =
            msg!("the missile at {place} is inside a wall", place = describe(missile.position));
        return Err(
            fault_at_position(table, message).help(msg!("start it over an empty cell or water"))
        );
    }
    Ok(missile)
}

fn position(table: &Table, field: &Field, usual: Vec2) -> Result<Vec2, ReadError> {
    let x = table.optional("x", |setting| setting.number(0..=field.width()))?;
    let y = table.optional("y", |setting| setting.number(0..=field.height()))?;
    let (usual_x, usual_y) = usual.to_f64();
    Ok(Vec2::from_f64(x.unwrap_or(usual_x), y.unwrap_or(usual_y)).unwrap_or(usual))
}

fn angle(setting: Setting) -> Result<Angle, ReadError> {
    Ok(Angle::from_degrees(setting.number(-3600..=3600)?).unwrap_or_default())
}

fn fault_at_position(table: &Table, message: Message) -> ReadError {
    match table.get("x").or(table.get("y")) {
        Some(setting) => setting.fault(message),
        None => table.fault(message),
    }
}

fn describe(point: Vec2) -> String {
    format!("({}, {})", point.x, point.y)
}
