//! The inside of `subpy_message::msg!`. Only a procedural macro can take `{name}` from the scope
//! around, as `format!` does.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Error, Expr, ExprLit, Lit, LitStr, Result, Token};

/// Takes the path of `subpy_message`, and then what `msg!` was given.
#[proc_macro]
pub fn message(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand.parse(input).unwrap_or_else(Error::into_compile_error).into()
}

fn expand(input: ParseStream) -> Result<TokenStream> {
    let (home, first): (TokenTree, Expr) = (input.parse()?, input.parse()?);
    let (count, texts) = if input.parse::<Option<Token![=>]>>()?.is_some() {
        let (one, _, other) = (input.parse()?, input.parse::<Token![,]>()?, input.parse()?);
        (quote!((#first) as u64), vec![one, other])
    } else if let Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) = ungrouped(&first) {
        (quote!(0), vec![text.clone()])
    } else {
        return Ok(argument(&home, &first, ""));
    };
    input.parse::<Option<Token![,]>>()?;
    let given = Punctuated::<Expr, Token![,]>::parse_terminated(input)?;

    let mut placeholders = Vec::new();
    let mut templates = Vec::new();
    for text in &texts {
        templates.push(number_placeholders(text, &mut placeholders)?);
    }
    let mut unused: Vec<_> = given.iter().collect();
    let arguments: Vec<_> = (placeholders.iter())
        .map(|placeholder| {
            let (name, spec) = placeholder.split_once(':').unwrap_or((placeholder, ""));
            let found = given.iter().enumerate().find_map(|(at, expr)| match ungrouped(expr) {
                Expr::Assign(named) => (named.left.to_token_stream().to_string() == name)
                    .then_some((expr, &*named.right)),
                _ => (at.to_string() == name).then_some((expr, expr)),
            });
            match found {
                Some((expr, value)) => {
                    unused.retain(|other| !std::ptr::eq(*other, expr));
                    Ok(argument(&home, value, spec))
                }
                None if syn::parse_str::<Ident>(name).is_ok() => {
                    Ok(argument(&home, Ident::new(name, texts[0].span()), spec))
                }
                None => Err(Error::new(texts[0].span(), format!("no argument for `{{{name}}}`"))),
            }
        })
        .collect::<Result<_>>()?;
    if let Some(extra) = unused.first() {
        return Err(Error::new_spanned(extra, "the template does not use this argument"));
    }

    let (text, plural) = (&templates[0], templates.get(1));
    if let ([only], None) = (&placeholders[..], plural)
        && *text == format!("{{{only}}}")
    {
        return Ok(arguments[0].clone());
    }
    let plural =
        plural.map_or(quote!(::core::option::Option::None), |plural| quote!(Some(#plural)));
    Ok(quote! {
        #home::Message::from_template(
            &#home::Template { text: #text, plural: #plural },
            #count,
            ::std::vec![#((#placeholders, #arguments)),*],
        )
    })
}

/// Sees through the invisible brackets that `macro_rules!` puts around an expression.
fn ungrouped(expr: &Expr) -> &Expr {
    if let Expr::Group(group) = expr { ungrouped(&group.expr) } else { expr }
}

fn argument(home: &TokenTree, value: impl ToTokens, spec: &str) -> TokenStream {
    if spec.is_empty() {
        return quote!({
            #[allow(unused_imports)]
            use #home::private::AsText as _;
            #home::private::Argument(&(#value)).into_message()
        });
    }
    let format = format!("{{:{spec}}}");
    quote!(#home::Message::verbatim(::std::format!(#format, #value)))
}

/// The template with a number in each `{}`, so that a translation can reorder them. Adds what
/// stands between its braces to `placeholders`.
fn number_placeholders(text: &LitStr, placeholders: &mut Vec<String>) -> Result<String> {
    let (whole, mut template, mut numbers) = (text.value(), String::new(), 0..);
    let mut rest = &*whole;
    while let Some(at) = rest.find(['{', '}']) {
        let (brace, after) = rest[at..].split_at(1);
        template += &rest[..=at];
        rest = if let Some(after) = after.strip_prefix(brace) {
            template += brace;
            after
        } else if let Some((inside, after)) = after.split_once('}').filter(|_| brace == "{") {
            let is_bare = inside.is_empty() || inside.starts_with(':');
            let number = is_bare.then(|| numbers.next()).flatten();
            let placeholder = number.map_or(String::new(), |n: usize| n.to_string()) + inside;
            template = template + &placeholder + "}";
            if !placeholders.contains(&placeholder) {
                placeholders.push(placeholder);
            }
            after
        } else {
            return Err(Error::new(text.span(), format!("write `{brace}{brace}` for a brace")));
        };
    }
    Ok(template + rest)
}
