//! Enough of Rust's rules for names to write workspaces that build. It predicts no output.

use std::collections::{BTreeMap, BTreeSet};

pub type Name = &'static str;
/// An index into [`Workspace::modules`]. A module comes after its parent.
pub type ModuleId = usize;

/// Each function and each type has a number of its own.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub enum Item {
    Module(ModuleId),
    Type(usize),
    Function(usize),
}

#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub enum Namespace {
    Types,
    Values,
}

#[derive(Clone, Copy)]
pub struct Binding {
    pub item: Item,
    /// The module that it is private to, if any.
    pub private_to: Option<ModuleId>,
}

#[derive(Clone)]
pub struct Import {
    pub path: Vec<Name>,
    /// `None` for a `*`.
    pub alias: Option<Name>,
    pub private_to: Option<ModuleId>,
    /// What the path meant when it was written, in each namespace that has it.
    pub items: Vec<Item>,
}

#[derive(Clone, Default)]
pub struct Module {
    pub name: Name,
    pub parent: Option<ModuleId>,
    pub root: ModuleId,
    /// The roots of its crate's dependencies.
    pub dependencies: BTreeMap<Name, ModuleId>,
    pub declared: BTreeMap<(Name, Namespace), Binding>,
    pub imports: Vec<Import>,
}

#[derive(Default)]
pub struct Workspace {
    pub modules: Vec<Module>,
}

impl Item {
    pub fn namespace(self) -> Namespace {
        if let Item::Function(_) = self { Namespace::Values } else { Namespace::Types }
    }
}

impl Module {
    /// What it declares or imports by name.
    pub fn binding(&self, name: Name, namespace: Namespace) -> Option<Binding> {
        let mut imports = self.imports.iter().filter(|import| import.alias == Some(name));
        let imported = imports.find_map(|import| {
            let item = *import.items.iter().find(|item| item.namespace() == namespace)?;
            Some(Binding { item, private_to: import.private_to })
        });
        self.declared.get(&(name, namespace)).copied().or(imported)
    }
}

impl Workspace {
    /// What `path` means in the module `from`, unless it is missing, private or ambiguous.
    pub fn resolve(&self, from: ModuleId, path: &[Name], namespace: Namespace) -> Option<Binding> {
        let module = &self.modules[from];
        let public = |id| Binding { item: Item::Module(id), private_to: None };
        let (&name, steps) = path.split_last()?;
        let inside = match name {
            "crate" => return Some(public(module.root)),
            "self" => return Some(public(from)),
            "super" => return module.parent.map(public),
            _ if steps.is_empty() => from,
            _ => match self.resolve(from, steps, Namespace::Types)?.item {
                Item::Module(inside) => inside,
                _ => return None,
            },
        };
        let found = self.lookup(&[inside], name, namespace);
        if found.is_empty() && steps.is_empty() && namespace == Namespace::Types {
            return module.dependencies.get(name).copied().map(public);
        }
        let first = *found.first()?;
        let is_alone = found.iter().all(|other| other.item == first.item);
        (is_alone && self.can_see(from, first)).then_some(first)
    }

    /// Whether other crates can call the function at `path` from the crate whose `root` that is.
    pub fn is_exported(&self, root: ModuleId, path: &[Name]) -> bool {
        (1..=path.len()).all(|len| {
            let namespace = if len == path.len() { Namespace::Values } else { Namespace::Types };
            let found = self.resolve(root, &[&["crate"], &path[..len]].concat(), namespace);
            found.is_some_and(|binding| binding.private_to.is_none())
        })
    }

    /// All that `name` may mean in the last of `trail`, to which a `*` in each other has led.
    pub fn lookup(&self, trail: &[ModuleId], name: Name, namespace: Namespace) -> Vec<Binding> {
        let id = trail[trail.len() - 1];
        if let Some(binding) = self.modules[id].binding(name, namespace) {
            return vec![binding];
        }
        let mut found = Vec::new();
        for glob in self.modules[id].imports.iter().filter(|import| import.alias.is_none()) {
            let [Item::Module(source)] = glob.items[..] else { continue };
            if !trail.contains(&source) {
                let bindings = self.lookup(&[trail, &[source]].concat(), name, namespace);
                // What is ambiguous in the source stays so, whatever of it is private.
                let is_ambiguous = bindings.iter().any(|it| it.item != bindings[0].item);
                let visible =
                    bindings.into_iter().filter(|it| is_ambiguous || self.can_see(id, *it));
                found.extend(
                    visible
                        .map(|it| Binding { private_to: it.private_to.max(glob.private_to), ..it }),
                );
            }
        }
        found
    }

    fn can_see(&self, viewer: ModuleId, binding: Binding) -> bool {
        let mut ancestors = std::iter::successors(Some(viewer), |&id| self.modules[id].parent);
        binding.private_to.is_none_or(|owner| ancestors.any(|id| id == owner))
    }

    /// Whether `name` is not bound in the module `id`, and a careless search for it could end at
    /// two items. That goes one `*` far, and minds neither privacy nor priority.
    pub fn has_rival(&self, id: ModuleId, name: Name) -> bool {
        let module = &self.modules[id];
        let mut items =
            BTreeSet::from_iter(module.dependencies.get(name).map(|&it| Item::Module(it)));
        for glob in module.imports.iter().filter(|import| import.alias.is_none()) {
            let [Item::Module(source)] = glob.items[..] else { continue };
            items.extend(self.lookup(&[source], name, Namespace::Types).iter().map(|it| it.item));
        }
        items.len() > 1 && module.binding(name, Namespace::Types).is_none()
    }

    /// Whether a `*` gives the module `id` a module or a type that has a dependency's `name`.
    pub fn glob_hides(&self, id: ModuleId, name: Name) -> bool {
        let module = &self.modules[id];
        let Some(&root) = module.dependencies.get(name) else { return false };
        let found = self.lookup(&[id], name, Namespace::Types);
        module.binding(name, Namespace::Types).is_none()
            && found.iter().any(|binding| binding.item != Item::Module(root))
    }

    pub fn has_glob_over_dependency(&self) -> bool {
        let mut modules = self.modules.iter().enumerate();
        modules.any(|(id, module)| module.dependencies.keys().any(|name| self.glob_hides(id, name)))
    }

    /// What a `use` of `path` in the module `id` would bring.
    pub fn imported(&self, id: ModuleId, path: &[Name], is_glob: bool) -> Vec<Binding> {
        let namespaces = [Namespace::Types, Namespace::Values];
        let namespaces = if is_glob { &namespaces[..1] } else { &namespaces };
        let Some((last, steps)) = path.split_last() else { return Vec::new() };
        let inside = match self.resolve(id, steps, Namespace::Types) {
            Some(Binding { item: Item::Module(inside), .. }) => inside,
            _ => id,
        };
        let is_unusable = |&namespace: &Namespace| {
            let exists = !self.lookup(&[inside], last, namespace).is_empty();
            exists && self.resolve(id, path, namespace).is_none()
        };
        if self.glob_hides(id, path[0]) || namespaces.iter().any(is_unusable) {
            return Vec::new();
        }
        namespaces.iter().filter_map(|&namespace| self.resolve(id, path, namespace)).collect()
    }

    /// Whether each import in the last crate, which is at `root`, still means what it did.
    pub fn imports_hold(&mut self, root: ModuleId) -> bool {
        for id in root..self.modules.len() {
            for index in 0..self.modules[id].imports.len() {
                // An import may neither lead to itself, nor change what its own path means.
                let import = self.modules[id].imports.remove(index);
                let holds_without_itself = self.holds(id, &import);
                self.modules[id].imports.insert(index, import.clone());
                if !holds_without_itself || !self.holds(id, &import) {
                    return false;
                }
            }
        }
        true
    }

    fn holds(&self, id: ModuleId, import: &Import) -> bool {
        let now = self.imported(id, &import.path, import.alias.is_none());
        let can_be_public = now.iter().all(|binding| binding.private_to.is_none());
        now.iter().map(|binding| binding.item).eq(import.items.iter().copied())
            && (can_be_public || import.private_to.is_some())
    }
}
