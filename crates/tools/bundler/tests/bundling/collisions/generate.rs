//! Writes a random workspace. Each function and each `impl` prints a number of its own.
//! Where there is a choice, code uses the names that are hardest to follow.

use super::model::{Binding, Import, Item, Module, ModuleId, Name, Namespace, Workspace};
use super::themes::{ImportKind, ImportKind::*, LIBRARIES, Theme};
use crate::program::Program;
use bundler::Dependency::Bundled;
use fastrand::Rng;
use std::collections::BTreeMap;

const STARTS: [Name; 3] = ["crate", "super", "self"];
/// Many random paths lead nowhere.
const TRIES: usize = 100;
/// The name of a function that would be refused if it were kept.
const UNKEPT: Name = "len";

struct Generator {
    theme: &'static Theme,
    rng: Rng,
    workspace: Workspace,
    items: usize,
    /// The body of each function, and the `impl`s in each module.
    code: BTreeMap<Item, String>,
    /// Those whose `impl`s name them by a name that has a rival.
    hard_types: Vec<Item>,
    /// Whether the solver uses such a type, or such a name.
    solver_is_hard: bool,
    /// The exported macros of each crate, by its root.
    macros: BTreeMap<ModuleId, Vec<String>>,
}

pub fn program(theme: &'static Theme, seed: u64) -> Program {
    let mut rng = Rng::with_seed(seed);
    loop {
        let (generator, program) = generate(theme, rng.fork());
        if generator.solver_is_hard || !theme.needs_rival {
            return program;
        }
    }
}

fn generate(theme: &'static Theme, rng: Rng) -> (Generator, Program) {
    let mut generator = Generator {
        theme,
        rng,
        workspace: Workspace::default(),
        items: 0,
        code: BTreeMap::new(),
        hard_types: Vec::new(),
        solver_is_hard: false,
        macros: BTreeMap::new(),
    };
    let mut roots = BTreeMap::new();
    for name in LIBRARIES.into_iter().chain(["main"]) {
        let mut dependencies: BTreeMap<_, _> = roots.clone();
        dependencies.retain(|_, _| name == "main" || generator.rng.bool());
        roots.insert(name, generator.add_crate(name, dependencies));
    }
    let main = roots["main"];
    let mut calls = generator.calls_in(main);
    if theme.has_macros {
        calls += &generator.macro_calls(main);
    }
    let mut program = Program::new(&format!("{}fn main() {{ {calls} }}\n", generator.text(main)));
    for name in LIBRARIES.into_iter().rev() {
        program = program.with_crate(name, &generator.text(roots[name]));
    }
    for (user, &root) in &roots {
        for name in generator.workspace.modules[root].dependencies.keys() {
            program = program.dependency(user, name, Bundled(name.to_string()));
        }
    }
    (generator, program)
}

impl Generator {
    fn add_crate(&mut self, name: Name, dependencies: BTreeMap<Name, ModuleId>) -> ModuleId {
        let root = self.workspace.modules.len();
        self.add_module(Module { name, root, dependencies, ..Module::default() }, self.theme.depth);
        let modules = root..self.workspace.modules.len();
        for _ in 0..3 * modules.len() {
            let id = self.rng.usize(modules.clone());
            let kind = self.pick(self.theme.imports);
            (0..TRIES).any(|_| self.try_import(id, kind));
        }
        for id in modules.clone() {
            for Binding { item, .. } in self.workspace.modules[id].declared.clone().into_values() {
                match item {
                    Item::Function(number) => self.add_body(id, number),
                    Item::Type(number) => self.add_impls(root, number),
                    Item::Module(_) => {}
                }
            }
        }
        if self.theme.has_macros && name != "main" {
            self.add_macros(root);
            self.add_members(root);
        }
        root
    }

    /// Exports macros that call a function by a `$crate` path. The last is never called, and
    /// names what no bundle may keep.
    fn add_macros(&mut self, root: ModuleId) {
        let (name, mut text) = (self.workspace.modules[root].name, String::new());
        for index in 0..2 {
            let paths =
                (0..TRIES).map(|_| self.path(root, self.theme.functions)).collect::<Vec<_>>();
            let path = paths
                .into_iter()
                .find(|path| !STARTS.contains(&path[0]) && self.workspace.is_exported(root, path));
            let call = path.map_or(String::new(), |path| format!("$crate::{}();", path.join("::")));
            text +=
                &format!("#[macro_export] macro_rules! {name}_{index} {{ () => {{ {call} }} }}\n");
            self.macros.entry(root).or_default().push(format!("{name}_{index}"));
        }
        text += &format!(
            "#[macro_export] macro_rules! {name}_input {{ () => {{ $crate::{UNKEPT}() }} }}\n"
        );
        self.code.entry(Item::Module(root)).or_default().push_str(&text);
    }

    /// Adds a method and a field, with the name of a free function that no bundle may keep.
    fn add_members(&mut self, root: ModuleId) {
        let text = format!(
            "pub fn {UNKEPT}() -> u32 {{ line!() }}
            pub struct Holder {{ pub {UNKEPT}: usize }}
            impl Holder {{ pub fn {UNKEPT}(&self) {{ print!(\"m{{}} \", self.{UNKEPT}) }} }}\n"
        );
        self.code.entry(Item::Module(root)).or_default().push_str(&text);
    }

    /// Statements for the solver's `main` that use some of each library's macros, and its members.
    fn macro_calls(&mut self, main: ModuleId) -> String {
        let mut calls = String::new();
        for (name, root) in self.workspace.modules[main].dependencies.clone() {
            // `extern crate` binds the name, as a module or an import may have done.
            let is_free = self.workspace.lookup(&[main], name, Namespace::Types).is_empty();
            let has_macro_use = is_free && self.rng.bool();
            if has_macro_use {
                let code = self.code.entry(Item::Module(main)).or_default();
                *code += &format!("#[macro_use] extern crate {name};\n");
            }
            let path = if has_macro_use { String::new() } else { format!("::{name}::") };
            for called in self.macros[&root].iter().filter(|_| self.rng.bool()) {
                calls += &format!("{path}{called}!(); ");
            }
            calls += &format!(
                "let {name}_input = ::{name}::Holder {{ {UNKEPT}: [0].{UNKEPT}() }}; {name}_input.{UNKEPT}(); "
            );
        }
        calls
    }

    fn add_module(&mut self, module: Module, depth: usize) -> ModuleId {
        let id = self.workspace.modules.len();
        self.workspace.modules.push(module.clone());
        let is_solver = self.workspace.modules[module.root].name == "main";
        for &name in if is_solver { self.theme.solver_modules } else { self.theme.modules } {
            if depth > 0 && self.rng.usize(..=self.theme.depth + 1) <= depth {
                let child =
                    self.add_module(Module { name, parent: Some(id), ..module.clone() }, depth - 1);
                self.declare(id, name, Item::Module(child));
            }
        }
        for name in self.theme.functions {
            if self.rng.u8(..if is_solver { 2 } else { 8 }) > 0 {
                self.declare(id, name, Item::Function(self.items));
            }
        }
        for name in self.theme.types {
            if self.rng.bool() {
                self.declare(id, name, Item::Type(self.items));
            }
        }
        id
    }

    fn declare(&mut self, id: ModuleId, name: Name, item: Item) {
        self.items += 1;
        let private_to = (self.rng.f64() < self.theme.privacy).then_some(id);
        self.workspace.modules[id]
            .declared
            .insert((name, item.namespace()), Binding { item, private_to });
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// A path from the module `id` through some others, and then to one of `last` if they have it.
    fn path(&mut self, id: ModuleId, last: &[Name]) -> Vec<Name> {
        let mut path = Vec::new();
        if self.rng.u8(..3) == 0 {
            path.push(self.pick(&STARTS));
        }
        for _ in 0..self.rng.u8(..3) {
            let mut steps = [self.theme.modules, &LIBRARIES].concat();
            steps.retain(|&step| {
                self.workspace
                    .resolve(id, &[&path[..], &[step]].concat(), Namespace::Types)
                    .is_some()
            });
            path.extend(self.rng.choice(steps));
        }
        path.push(self.pick(last));
        path
    }

    fn named_import(&mut self, id: ModuleId, names: &[Name]) -> (Vec<Name>, Option<Name>) {
        let path = self.path(id, names);
        let alias = if self.rng.u8(..4) == 0 { self.pick(names) } else { path[path.len() - 1] };
        (path, Some(alias))
    }

    /// Adds a random import to the module `id`, unless that would break the crate.
    fn try_import(&mut self, id: ModuleId, kind: ImportKind) -> bool {
        let (path, alias) = match kind {
            Glob | Type
                if self.theme.has_bare_roots && self.workspace.modules[id].parent.is_none() =>
            {
                return false;
            }
            Glob => (self.path(id, &[self.theme.modules, &LIBRARIES].concat()), None),
            GlobOfParent => (vec!["super"], None),
            GlobOfCrate if self.workspace.modules[id].parent.is_some() => return false,
            GlobOfCrate => (vec![self.pick(&LIBRARIES)], None),
            ModuleOrFunction => {
                self.named_import(id, &[self.theme.modules, self.theme.functions].concat())
            }
            Type => self.named_import(id, self.theme.types),
        };
        let found = self.workspace.imported(id, &path, alias.is_none());
        let module = &mut self.workspace.modules[id];
        let is_taken = |it: &Binding| match alias {
            Some(alias) => module.binding(alias, it.item.namespace()).is_some(),
            None => {
                it.item == Item::Module(id)
                    || module.imports.iter().any(|old| old.items == [it.item])
            }
        };
        let is_dependency = |name: Name| module.dependencies.contains_key(name);
        let starts_at_dependency = path.len() > 1
            && is_dependency(path[0])
            && module.binding(path[0], Namespace::Types).is_none();
        let last = path[path.len() - 1];
        let is_namesake = alias.is_some_and(|alias| {
            if alias == last {
                is_dependency(last) && !starts_at_dependency
            } else {
                is_dependency(alias) || is_dependency(last)
            }
        });
        if found.is_empty() || found.iter().any(is_taken) || is_namesake && !self.theme.is_exotic {
            return false;
        }
        let is_private = self.rng.f64() >= self.theme.reexports
            || found.iter().any(|it| it.private_to.is_some());
        let items = found.iter().map(|it| it.item).collect();
        module.imports.push(Import { path, alias, private_to: is_private.then_some(id), items });
        let root = module.root;
        let is_sound = self.workspace.imports_hold(root)
            && (self.theme.is_exotic || !self.workspace.has_glob_over_dependency());
        if !is_sound {
            self.workspace.modules[id].imports.pop();
        }
        is_sound
    }

    /// A statement for the module `id` that makes a value, or calls a function below `number`.
    fn statement(&mut self, id: ModuleId, number: usize) -> String {
        let mut uses = Vec::new();
        for _ in 0..TRIES {
            let name = self.pick(&[self.theme.functions, self.theme.types].concat());
            let (namespace, end) = if self.theme.functions.contains(&name) {
                (Namespace::Values, "();")
            } else {
                (Namespace::Types, " {}.show();")
            };
            let path = self.path(id, &[name]);
            let Some(Binding { item, .. }) = self.workspace.resolve(id, &path, namespace) else {
                continue;
            };
            if !matches!(item, Item::Function(callee) if callee >= number) {
                let is_hard =
                    self.workspace.has_rival(id, path[0]) || self.hard_types.contains(&item);
                uses.push((is_hard, path.join("::") + end));
            }
        }
        let (is_hard, text) =
            uses.into_iter().max_by_key(|(is_hard, _)| *is_hard).unwrap_or_default();
        self.solver_is_hard |= is_hard && number == usize::MAX;
        text
    }

    fn add_body(&mut self, id: ModuleId, number: usize) {
        let body = self.statement(id, number);
        self.code.insert(Item::Function(number), format!("print!(\"f{number} \"); {body}"));
    }

    /// Gives a type a method and a `Drop`, each in some module of its crate that can name it.
    fn add_impls(&mut self, root: ModuleId, number: usize) {
        let mut places = Vec::new();
        for id in root..self.workspace.modules.len() {
            for &name in self.theme.types {
                for path in [vec![name], self.path(id, &[name])] {
                    let found = self.workspace.resolve(id, &path, Namespace::Types);
                    if found.is_some_and(|it| it.item == Item::Type(number)) {
                        places.push((id, path));
                    }
                }
            }
        }
        let is_hard = |(id, path): &(ModuleId, Vec<Name>)| self.workspace.has_rival(*id, path[0]);
        if places.iter().any(is_hard) {
            places.retain(is_hard);
            self.hard_types.push(Item::Type(number));
        }
        for (head, method) in
            [("impl", "pub fn show(&self)"), ("impl Drop for", "fn drop(&mut self)")]
        {
            let (id, path) = &places[self.rng.usize(..places.len())];
            let path = path.join("::");
            let block = format!("{head} {path} {{ {method} {{ print!(\"t{number} \") }} }}\n");
            self.code.entry(Item::Module(*id)).or_default().push_str(&block);
        }
    }

    /// Gives each module of the solver a `run` that its parent calls, and returns its body.
    fn calls_in(&mut self, id: ModuleId) -> String {
        let mut body = String::new();
        for child in id + 1..self.workspace.modules.len() {
            if self.workspace.modules[child].parent == Some(id) {
                let run = format!("pub fn run() {{ {} }}\n", self.calls_in(child));
                self.code.entry(Item::Module(child)).or_default().push_str(&run);
                body += &format!("self::{}::run(); ", self.workspace.modules[child].name);
            }
        }
        if body.is_empty() { self.statement(id, usize::MAX) } else { body }
    }

    fn text(&self, id: ModuleId) -> String {
        let module = &self.workspace.modules[id];
        let visibility = |private_to: Option<_>| if private_to.is_some() { "" } else { "pub " };
        let mut text = String::new();
        for Import { path, alias, private_to, .. } in &module.imports {
            let end = match alias {
                None => "::*".into(),
                Some(alias) if path.last() == Some(alias) => String::new(),
                Some(alias) => format!(" as {alias}"),
            };
            text += &format!("{}use {}{end};\n", visibility(*private_to), path.join("::"));
        }
        for ((name, _), Binding { item, private_to }) in &module.declared {
            text += visibility(*private_to);
            text += &match item {
                Item::Module(child) => format!("mod {name} {{\n{}}}\n", self.text(*child)),
                Item::Type(_) => format!("struct {name} {{}}\n"),
                Item::Function(_) => format!("fn {name}() {{ {} }}\n", self.code[item]),
            };
        }
        text + self.code.get(&Item::Module(id)).map_or("", String::as_str)
    }
}
