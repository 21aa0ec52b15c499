//! PDDL as plain brackets, and every small change to it.

use std::fmt;

#[derive(Clone, PartialEq)]
pub enum Tree {
    Word(String),
    List(Vec<Tree>),
}

impl Tree {
    pub fn parse(text: &str) -> Self {
        let lines = text.lines().filter_map(|line| line.split(';').next());
        let text = lines.collect::<Vec<_>>().join(" ");
        let spaced = text.replace('(', " ( ").replace(')', " ) ");
        let mut open = vec![Vec::new()];
        for word in spaced.split_whitespace() {
            let item = match word {
                "(" => {
                    open.push(Vec::new());
                    continue;
                }
                ")" => Self::List(open.pop().unwrap()),
                _ => Self::Word(word.into()),
            };
            open.last_mut().unwrap().push(item);
        }
        open.remove(0).remove(0)
    }

    /// Empty for a list.
    pub fn word(&self) -> &str {
        match self {
            Self::Word(word) => word,
            Self::List(_) => "",
        }
    }

    /// Empty for a word.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::Word(_) => &[],
            Self::List(items) => items,
        }
    }

    pub fn head(&self) -> &str {
        self.items().first().map_or("", Self::word)
    }

    pub fn rest(&self) -> &[Self] {
        self.items().get(1..).unwrap_or_default()
    }

    /// The contents of a section, or nothing.
    pub fn section(&self, name: &str) -> &[Self] {
        let found = self.items().iter().find(|item| item.head() == name);
        found.map_or(&[], Self::rest)
    }

    /// The same with the actions, and the parts of each `and`, in the opposite order.
    pub fn reordered(&self) -> Self {
        let Self::List(items) = self else {
            return self.clone();
        };
        let mut items: Vec<Self> = items.iter().map(Self::reordered).collect();
        let first_action = items.iter().position(|item| item.head() == ":action");
        let from = first_action.or((self.head() == "and").then_some(1));
        let from = from.unwrap_or(items.len());
        items[from..].reverse();
        Self::List(items)
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Word(word) => formatter.write_str(word),
            Self::List(items) => {
                let items: Vec<String> = items.iter().map(Self::to_string).collect();
                write!(formatter, "({})", items.join(" "))
            }
        }
    }
}

/// The names of `a b - cell`, each with its type.
pub fn typed(items: &[Tree]) -> Vec<(&str, &str)> {
    let mut names = Vec::new();
    for (index, item) in items.iter().enumerate() {
        if item.word() != "-" && (index == 0 || items[index - 1].word() != "-") {
            let mut later = items[index..].iter().skip_while(|it| it.word() != "-");
            names.push((item.word(), later.nth(1).unwrap().word()));
        }
    }
    names
}

/// Each domain that differs from this one in one literal or one number, with what was changed. A literal is left out,
/// negated, given each other predicate of its arity, or each other argument in scope, or has its two arguments swapped.
pub fn mutants(domain: &Tree) -> Vec<(String, Tree)> {
    let constants = typed(domain.section(":constants"));
    let mut scope: Vec<&str> = constants.iter().map(|&(name, _)| name).collect();
    // The timer's constant is a number too.
    if scope.contains(&"n0") {
        scope.push("n1");
    }
    changes(domain, domain.section(":predicates"), &scope)
}

fn changes(tree: &Tree, predicates: &[Tree], scope: &[&str]) -> Vec<(String, Tree)> {
    let variants = variants(tree, predicates, scope);
    if !variants.is_empty() {
        let named = |variant: Tree| (format!("{tree} -> {variant}"), variant);
        return variants.into_iter().map(named).collect();
    }
    let items = tree.items();
    let (variables, first) = match tree.head() {
        ":action" => (typed(items[3].items()), 4),
        "forall" | "exists" => (typed(items[1].items()), 2),
        ":predicates" => return Vec::new(),
        _ => (Vec::new(), 1),
    };
    let mut scope = scope.to_vec();
    scope.extend(variables.iter().map(|&(name, _)| name));
    let mut all = Vec::new();
    for (index, item) in items.iter().enumerate().skip(first) {
        for (what, changed) in changes(item, predicates, &scope) {
            let mut items = items.to_vec();
            items[index] = changed;
            let what = match tree.head() {
                ":action" => format!("{} {}: {what}", items[1], items[index - 1]),
                _ => what,
            };
            all.push((what, Tree::List(items)));
        }
    }
    all
}

/// Of a literal or a number. Anything else has none.
fn variants(tree: &Tree, predicates: &[Tree], scope: &[&str]) -> Vec<Tree> {
    if let Ok(number) = tree.word().parse::<u32>() {
        let others = (0..=number + 2).filter(|&other| other != number);
        return others.map(|other| Tree::Word(other.to_string())).collect();
    }
    let is_negated = tree.head() == "not";
    let atom = if is_negated { &tree.items()[1] } else { tree };
    if !predicates.iter().any(|known| known.head() == atom.head()) {
        return Vec::new();
    }
    let words: Vec<&str> = atom.items().iter().map(Tree::word).collect();
    let mut atoms = Vec::new();
    for index in 0..words.len() {
        let fits = |known: &&Tree| typed(known.rest()).len() == words.len() - 1;
        let others: Vec<&str> = match index {
            0 => predicates.iter().filter(fits).map(Tree::head).collect(),
            _ => scope.to_vec(),
        };
        for other in others.into_iter().filter(|&other| other != words[index]) {
            atoms.push([&words[..index], &[other], &words[index + 1..]].concat());
        }
    }
    if let [predicate, one, other] = words[..] {
        atoms.push(vec![predicate, other, one]);
    }
    let literal = |words: &[&str], is_negated: bool| match is_negated {
        true => Tree::parse(&format!("(not ({}))", words.join(" "))),
        false => Tree::parse(&format!("({})", words.join(" "))),
    };
    let mut variants = vec![Tree::parse("(and)"), literal(&words, !is_negated)];
    variants.extend(atoms.iter().map(|words| literal(words, is_negated)));
    variants
}
