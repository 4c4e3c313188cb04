//! The name of each kind of diagnostic.

use super::Severity;

macro_rules! codes {
    ($($severity:ident { $($variant:ident = $name:literal,)* })*) => {
        /// A kind of diagnostic. Those that refuse valid Python are named `unsupported-`.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code {
            $($($variant,)*)*
        }

        impl Code {
            pub const ALL: &[Code] = &[$($(Code::$variant,)*)*];

            pub fn name(self) -> &'static str {
                match self {
                    $($(Code::$variant => $name,)*)*
                }
            }

            pub fn severity(self) -> Severity {
                match self {
                    $($(Code::$variant)|* => Severity::$severity,)*
                }
            }
        }
    };
}

codes! {
    Error {
        MissingColon = "missing-colon",
        MissingIndent = "missing-indent",
        UnexpectedIndent = "unexpected-indent",
        UnevenIndent = "uneven-indent",
        MixedIndent = "mixed-indent",
        UnclosedBracket = "unclosed-bracket",
        UnmatchedBracket = "unmatched-bracket",
        UnclosedString = "unclosed-string",
        FullWidthCharacter = "full-width-character",
        CurlyQuote = "curly-quote",
        InvalidCharacter = "invalid-character",
        InvalidNumber = "invalid-number",
        InvalidEscape = "invalid-escape",
        InvalidFString = "invalid-f-string",
        AssignmentInCondition = "assignment-in-condition",
        ForeignSyntax = "foreign-syntax",
        PrintWithoutBrackets = "print-without-brackets",
        MisspeltKeyword = "misspelt-keyword",
        KeywordAsName = "keyword-as-name",
        MissingComma = "missing-comma",
        MissingValue = "missing-value",
        InvalidSyntax = "invalid-syntax",
        MisplacedClause = "misplaced-clause",
        MisplacedStatement = "misplaced-statement",
        InvalidTarget = "invalid-target",
        InvalidStar = "invalid-star",
        InvalidParameter = "invalid-parameter",
        InvalidArgument = "invalid-argument",
        InvalidPattern = "invalid-pattern",
        UnreadableFile = "unreadable-file",
        SourceTooLarge = "source-too-large",
        TooDeeplyNested = "too-deeply-nested",
        UndefinedName = "undefined-name",
        MissingModule = "missing-module",
        MissingImport = "missing-import",
        BadDeclaration = "bad-declaration",
        MissingSelf = "missing-self",
        WrongArguments = "wrong-arguments",
        UnknownAttribute = "unknown-attribute",
        WrongType = "wrong-type",
        InvalidAction = "invalid-action",
        MissingUpdate = "missing-update",

        UnsupportedBase = "unsupported-base",
        UnsupportedSpecialMethod = "unsupported-special-method",
        UnsupportedExceptStar = "unsupported-except-star",
        UnsupportedWith = "unsupported-with",
        UnsupportedYield = "unsupported-yield",
        UnsupportedAsync = "unsupported-async",
        UnsupportedComprehensionUnpacking = "unsupported-comprehension-unpacking",
        UnsupportedTypeSyntax = "unsupported-type-syntax",
        UnsupportedLazyImport = "unsupported-lazy-import",
        UnsupportedMatrixMultiply = "unsupported-matrix-multiply",
        UnsupportedBytes = "unsupported-bytes",
        UnsupportedComplex = "unsupported-complex",
        UnsupportedTemplateString = "unsupported-template-string",
        UnsupportedBigInteger = "unsupported-big-integer",
        UnsupportedEscape = "unsupported-escape",
        UnsupportedConversion = "unsupported-conversion",
        UnsupportedSliceTuple = "unsupported-slice-tuple",
        UnsupportedIsLiteral = "unsupported-is-literal",
        UnsupportedDunder = "unsupported-dunder",
        UnsupportedEncoding = "unsupported-encoding",
        UnsupportedModule = "unsupported-module",
        UnsupportedImport = "unsupported-import",
        UnsupportedBuiltin = "unsupported-builtin",
        UnsupportedMethod = "unsupported-method",
    }
    Warning {
        UnknownEscape = "unknown-escape",
        MissingGlobal = "missing-global",
        UsedBeforeAssignment = "used-before-assignment",
        ShadowedBuiltin = "shadowed-builtin",
        MisspeltInit = "misspelt-init",
        UnusedValue = "unused-value",
        UnreachableCode = "unreachable-code",
    }
}

impl Code {
    /// Whether it refuses valid Python.
    pub fn is_unsupported(self) -> bool {
        self.name().starts_with("unsupported-")
    }

    pub fn from_name(name: &str) -> Option<Code> {
        Code::ALL.iter().copied().find(|code| code.name() == name)
    }
}
