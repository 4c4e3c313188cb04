//! Every span that one parse gives is in the file that was parsed.

use subpy_syntax::ast::*;
use subpy_syntax::{FileId, Span, limits, parse, parse_file};

#[derive(Default)]
struct Spans(Vec<Span>);

impl Spans {
    fn names<'a>(&mut self, names: impl IntoIterator<Item = &'a Name>) {
        self.0.extend(names.into_iter().map(|name| name.span));
    }

    fn aliases(&mut self, aliases: &[Alias]) {
        self.names(aliases.iter().flat_map(|alias| [&alias.name, alias.bound()]));
    }

    fn block(&mut self, block: &[Stmt]) {
        for stmt in block {
            self.0.push(stmt.span);
            match &stmt.kind {
                StmtKind::Declare(name) => self.names([name]),
                StmtKind::Def { name, params, .. } => self.names(params.names().chain([name])),
                StmtKind::Global(names)
                | StmtKind::Nonlocal(names)
                | StmtKind::Refused { binds: names, .. } => self.names(names),
                StmtKind::Import(aliases) => self.aliases(aliases),
                StmtKind::FromImport { module, names } => {
                    self.names([module]);
                    self.aliases(names.as_deref().unwrap_or_default());
                }
                _ => {}
            }
            stmt.targets().iter().for_each(|target| self.target(target));
            stmt.each_expr(&mut |expr| self.expr(expr));
            stmt.each_block(&mut |block| self.block(block));
        }
    }

    fn target(&mut self, target: &Target) {
        self.0.push(target.span);
        match &target.kind {
            TargetKind::Name(name) => self.names([name]),
            TargetKind::Unpack { targets, .. } => targets.iter().for_each(|t| self.target(t)),
            _ => {}
        }
    }

    fn expr(&mut self, expr: &Expr) {
        self.0.push(expr.span);
        match &expr.kind {
            ExprKind::Name(name) | ExprKind::Attribute { name, .. } => self.names([name]),
            ExprKind::Lambda { params, .. } => self.names(params.names()),
            ExprKind::Call { keywords, .. } => {
                self.names(keywords.iter().flat_map(|(name, _)| name))
            }
            ExprKind::Comprehension(inner) => {
                inner.clauses.iter().for_each(|clause| self.target(&clause.target));
            }
            _ => {}
        }
        expr.each_child(&mut |child| self.expr(child));
    }
}

fn assert_all_in_their_file(source: &str) {
    for (file, parsed) in
        [(FileId::MAIN, parse(source)), (FileId(7), parse_file(source, FileId(7)))]
    {
        let mut spans = Spans(parsed.diagnostics.iter().map(|found| found.span).collect());
        spans.block(&parsed.module.body);
        assert!(!spans.0.is_empty());
        for span in spans.0 {
            assert_eq!(span.file, file, "{span:?} of {source:.400}");
        }
    }
}

#[test]
fn every_span_of_a_tree_and_of_its_diagnostics_carries_the_file() {
    insta::glob!("{trees,refused}/*.py", |path| {
        assert_all_in_their_file(&std::fs::read_to_string(path).unwrap());
    });
    let examples = subpy_syntax::Code::ALL.iter().filter_map(|code| code.explanation().wrong());
    examples.for_each(assert_all_in_their_file);
    for source in ["\0", "f'{a'", "f'}'", r"'\x1 \ud800 \N \N{a} \d'", "x = 1 +", "if a"] {
        assert_all_in_their_file(source);
    }
    assert_all_in_their_file(&"#".repeat(limits::SOURCE_BYTES + 1));
}
