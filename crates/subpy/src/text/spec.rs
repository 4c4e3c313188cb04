//! Reads a format spec: `[[fill]align][sign][z][#][0][width][,][.precision[,]][type]`.

use subpy_message::{Message, msg};

#[derive(Clone, Copy, Default)]
pub(crate) struct Spec {
    pub fill: Option<char>,
    pub align: Option<char>,
    pub sign: Option<char>,
    /// `z`: never print `-0.0`.
    pub plain_zero: bool,
    pub alternate: bool,
    pub zero_padded: bool,
    pub width: u64,
    pub grouping: Option<char>,
    pub precision: Option<u64>,
    pub fraction_grouping: Option<char>,
    pub kind: Option<char>,
}

struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn one_of(&mut self, choices: &str) -> Option<char> {
        let found = self.0.chars().next().filter(|&c| choices.contains(c))?;
        self.0 = &self.0[1..];
        Some(found)
    }

    fn number(&mut self) -> Result<Option<u64>, Message> {
        let rest = self.0.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &std::mem::replace(&mut self.0, rest);
        let digits = &digits[..digits.len() - rest.len()];
        let parsed = digits.parse::<i64>().map(|n| n as u64);
        if digits.is_empty() {
            Ok(None)
        } else {
            parsed.map(Some).map_err(|_| msg!("too many decimal digits in format string"))
        }
    }
}

impl Spec {
    pub fn parse(text: &str) -> Result<Spec, Message> {
        const ALIGNS: &str = "<>=^";
        let mut after_first = text.chars();
        let fill =
            after_first.next().filter(|_| after_first.as_str().starts_with(|c| ALIGNS.contains(c)));
        let mut reader = Reader(if fill.is_some() { after_first.as_str() } else { text });
        let mut spec = Spec {
            fill,
            align: reader.one_of(ALIGNS),
            sign: reader.one_of("+- "),
            plain_zero: reader.one_of("z").is_some(),
            alternate: reader.one_of("#").is_some(),
            zero_padded: fill.is_none() && reader.one_of("0").is_some(),
            width: reader.number()?.unwrap_or(0),
            grouping: reader.one_of(",_"),
            ..Spec::default()
        };
        if reader.one_of(".").is_some() {
            (spec.precision, spec.fraction_grouping) = (reader.number()?, reader.one_of(",_"));
            if spec.precision.is_none() && spec.fraction_grouping.is_none() {
                return Err(msg!("format specifier missing precision"));
            }
        }
        let mut rest = reader.0.chars();
        spec.kind = rest.next();
        let groups = match (spec.grouping, spec.kind) {
            (None, _) | (_, None | Some('d' | 'e' | 'E' | 'f' | 'F' | 'g' | 'G' | '%')) => true,
            (Some(separator), Some(kind)) => separator == '_' && "boxX".contains(kind),
        };
        match rest.next() {
            Some(_) => Err(msg!("invalid format specifier")),
            None if !groups || (spec.fraction_grouping.is_some() && spec.kind == Some('n')) => {
                Err(msg!("this format type cannot be given a separator"))
            }
            None => Ok(spec),
        }
    }

    pub fn fill(&self) -> char {
        self.fill.unwrap_or(if self.zero_padded { '0' } else { ' ' })
    }

    /// `#x` or `#b`, as `hex` and `bin` use.
    pub fn prefixed(kind: char) -> Spec {
        Spec { alternate: true, kind: Some(kind), ..Spec::default() }
    }
}
