//! Follows a program from `main`, down every branch, and knows at each step whether the writer
//! may hold text and whether the scanner may have read.

use super::Finding;
use super::functions::{self, Function, Functions, name_in};
use super::switches::Switches;
use crate::tokens::{self, range, word};
use quote::ToTokens;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::mem::{replace, take};
use std::rc::Rc;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, ExprCall, ExprMethodCall, Stmt};

/// The methods that are done with a standard stream when they return.
const AT_ONCE: [&str; 4] = ["read_line", "read_to_string", "read_to_end", "write_all"];
const CALL_FOR_EACH_ITEM: [&str; 5] = ["for_each", "map", "filter", "fold", "inspect"];

#[derive(Clone, Copy, Default, Eq, Hash, PartialEq)]
struct Buffers {
    holds_text: bool,
    has_read: bool,
}

/// What may be so at some point, or `None` if the program never gets there.
type State = Option<Buffers>;

/// The state where two ways meet.
fn either(a: State, b: State) -> State {
    let both = |a: Buffers, b: Buffers| Buffers {
        holds_text: a.holds_text || b.holds_text,
        has_read: a.has_read || b.has_read,
    };
    a.into_iter().chain(b).reduce(both)
}

/// What a variable is known to be.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
enum Value {
    Scanner,
    Writer,
    /// A closure, or the arguments of a macro, by its [`Function::id`].
    Code(usize),
}

/// All that a call's result depends on, besides the function and the state.
#[derive(Clone, Default, Eq, Hash, PartialEq)]
struct Scope {
    variables: BTreeMap<String, Value>,
    is_in_loop: bool,
}

struct Flow<'a> {
    functions: &'a Functions,
    switches: &'a Switches,
    /// The name of the I/O library.
    io: Option<&'a str>,
    state: State,
    scope: Scope,
    /// The state at any `return` of this function, and at any `break` or `continue`.
    returns: State,
    jumps: State,
    closures: HashMap<usize, Rc<Function>>,
    results: HashMap<(usize, State, Scope), State>,
    /// All that was ever so. What may happen at any time is held against that.
    ever: Buffers,
    /// The functions that were handed on, and the streams that were kept.
    later_calls: Vec<Rc<Function>>,
    later_uses: Vec<(usize, Finding)>,
    found: BTreeSet<(usize, Finding)>,
}

/// Each finding, after its place.
pub fn follow(
    functions: &Functions,
    switches: &Switches,
    io: Option<&str>,
) -> BTreeSet<(usize, Finding)> {
    let mut flow = Flow {
        functions,
        switches,
        io,
        state: Some(Buffers::default()),
        scope: Scope::default(),
        returns: None,
        jumps: None,
        closures: HashMap::new(),
        results: HashMap::new(),
        ever: Buffers::default(),
        later_calls: functions.implicit().cloned().collect(),
        later_uses: Vec::new(),
        found: BTreeSet::new(),
    };
    flow.call_any(&functions.at_path("main", None), &[]);
    while let Some(function) = flow.later_calls.pop() {
        flow.state = Some(flow.ever);
        flow.call_any(&[function], &[]);
    }
    flow.state = Some(flow.ever);
    for (place, finding) in take(&mut flow.later_uses) {
        flow.meet(place, finding);
    }
    flow.found
}

impl Flow<'_> {
    /// Records `finding`, if it does harm in the present state.
    fn meet(&mut self, place: usize, finding: Finding) {
        let does_harm = |buffers: Buffers| match finding {
            Finding::Print | Finding::Stdout | Finding::Exit => buffers.holds_text,
            Finding::Stdin => buffers.has_read,
            Finding::StderrInLoop => self.scope.is_in_loop,
        };
        if self.state.is_some_and(does_harm) {
            self.found.insert((place, finding));
        }
    }

    fn put_to_use(&mut self, value: Value) {
        let Some(buffers) = &mut self.state else { return };
        match value {
            Value::Scanner => (buffers.has_read, self.ever.has_read) = (true, true),
            Value::Writer => (buffers.holds_text, self.ever.holds_text) = (true, true),
            Value::Code(id) => self.call(&self.closures[&id].clone(), self.scope.clone(), &[]),
        }
    }

    fn flush(&mut self) {
        self.state = self.state.map(|buffers| Buffers { holds_text: false, ..buffers });
    }

    fn remember(&mut self, code: Rc<Function>) -> Value {
        Value::Code(self.closures.entry(code.id).or_insert(code).id)
    }

    /// What `expression` is, if it only names or borrows something that is known.
    fn value_of(&mut self, expression: &Expr) -> Option<Value> {
        match expression {
            Expr::Path(name) => self.scope.variables.get(&word(name.path.get_ident()?)).copied(),
            Expr::Closure(closure) => Some(self.remember(Function::of_closure(closure))),
            Expr::Field(field) => {
                let words =
                    self.functions.fields.get(&field.member.to_token_stream().to_string())?;
                words.iter().find_map(|name| self.io_type(name))
            }
            Expr::Reference(syn::ExprReference { expr, .. })
            | Expr::Unary(syn::ExprUnary { expr, .. })
            | Expr::Paren(syn::ExprParen { expr, .. }) => self.value_of(expr),
            _ => None,
        }
    }

    fn io_type(&self, name: &str) -> Option<Value> {
        match name {
            _ if self.io.is_none() || self.functions.types.contains(name) => None,
            "Scanner" => Some(Value::Scanner),
            "Writer" => Some(Value::Writer),
            _ => None,
        }
    }

    /// What `expression` is, if it is `Scanner::new(stdin())` or `Writer::new(stdout())`.
    fn own_buffer(&self, expression: &Expr) -> Option<Value> {
        let Expr::Call(call) = expression else { return None };
        let Expr::Path(path) = &*call.func else { return None };
        let words = tokens::words(call.args.to_token_stream());
        let is_standard = words.contains("stdin") || words.contains("stdout");
        let value = self.io_type(&self.functions.last_names(&path.path).1?)?;
        // A second one goes past the first.
        (is_standard && !self.scope.variables.values().any(|it| *it == value)).then_some(value)
    }

    /// Takes one of `count` ways, each from the present state.
    fn branch(&mut self, count: usize, mut take_way: impl FnMut(&mut Self, usize)) {
        let (start, mut end) = (self.state, None);
        for way in 0..count {
            let scope = self.scope.clone();
            self.state = start;
            take_way(self, way);
            (end, self.scope) = (either(end, self.state), scope);
        }
        self.state = end;
    }

    /// Runs `body` any number of times, and gives the state at its jumps.
    fn repeat(&mut self, is_loop: bool, mut body: impl FnMut(&mut Self)) -> State {
        let (outer_jumps, scope) = (self.jumps.take(), self.scope.clone());
        loop {
            let start = self.state;
            self.scope.is_in_loop |= is_loop;
            body(self);
            (self.state, self.scope) =
                (either(either(start, self.state), self.jumps), scope.clone());
            if self.state == start {
                // A jump may name an outer loop.
                let own_jumps = self.jumps;
                self.jumps = either(outer_jumps, own_jumps);
                return own_jumps;
            }
        }
    }

    fn call(&mut self, function: &Function, mut scope: Scope, arguments: &[Option<Value>]) {
        for (index, parameter) in function.parameters.iter().enumerate() {
            scope.bind(parameter.clone(), arguments.get(index).copied().flatten());
        }
        let (start, key) = (self.state, (function.id, self.state, scope.clone()));
        if let Some(&known) = self.results.get(&key) {
            self.state = known;
            return;
        }
        let outer = (take(&mut self.scope), self.returns.take(), self.jumps.take());
        // A recursion gets the result of the round before, until that stays the same.
        let mut result = None;
        while self.results.insert(key.clone(), result) != Some(result) {
            (self.state, self.scope) = (start, scope.clone());
            self.statements(&function.body);
            result = either(either(result, self.state), either(self.returns, self.jumps));
        }
        self.state = result;
        (self.scope, self.returns, self.jumps) = outer;
    }

    fn call_any(&mut self, functions: &[Rc<Function>], arguments: &[Option<Value>]) {
        let scope = Scope { is_in_loop: self.scope.is_in_loop, ..Scope::default() };
        if !functions.is_empty() {
            self.branch(functions.len(), |flow, way| {
                flow.call(&functions[way], scope.clone(), arguments)
            });
        }
    }

    /// Evaluates `arguments`. A scanner or a writer is used here only if there are no `callees`.
    fn call_with<'e>(
        &mut self,
        callees: &[Rc<Function>],
        arguments: impl Iterator<Item = &'e Expr>,
        is_loop: bool,
    ) {
        let values = self.evaluate(arguments, is_loop);
        if callees.is_empty() {
            let buffers = values.iter().flatten().filter(|it| !matches!(it, Value::Code(_)));
            buffers.for_each(|&buffer| self.put_to_use(buffer));
        }
        self.call_any(callees, &values);
    }

    fn evaluate<'e>(
        &mut self,
        arguments: impl Iterator<Item = &'e Expr>,
        is_loop: bool,
    ) -> Vec<Option<Value>> {
        let evaluate = |argument| {
            let value = self.value_of(argument);
            match value {
                Some(code @ Value::Code(_)) => {
                    self.repeat(is_loop, |flow| flow.put_to_use(code));
                }
                Some(_) => {}
                None => self.visit_expr(argument),
            }
            value
        };
        arguments.map(evaluate).collect()
    }

    fn function_call(&mut self, call: &ExprCall) {
        if let Some(Value::Code(id)) = self.value_of(&call.func) {
            let values = self.evaluate(call.args.iter(), false);
            return self.call(&self.closures[&id].clone(), self.scope.clone(), &values);
        }
        let Expr::Path(path) = &*call.func else { return visit::visit_expr_call(self, call) };
        let (name, parent) = self.functions.last_names(&path.path);
        let is_in_io = parent.is_some() && parent.as_deref() == self.io;
        let own =
            if is_in_io { Vec::new() } else { self.functions.at_path(&name, parent.as_deref()) };
        let is_run = ["run", "run_on_files"].contains(&name.as_str()) && self.io.is_some();
        match call.args.last() {
            Some(solve) if is_run && own.is_empty() => return self.run(solve),
            _ => self.call_with(&own, call.args.iter(), false),
        }
        let place = range(&path.path.segments.last()).start;
        match name.as_str() {
            _ if !own.is_empty() || self.state.is_none() => {}
            "stdin" => self.later_uses.push((place, Finding::Stdin)),
            "stdout" => self.later_uses.push((place, Finding::Stdout)),
            "exit" => {
                // Any other status fails the run, whatever was printed.
                if call.args.to_token_stream().to_string().parse().unwrap_or(0) == 0 {
                    self.meet(place, Finding::Exit);
                }
                self.state = None;
            }
            _ => {}
        }
    }

    /// `io_fast::run` hands both buffers to `solve`, and then flushes.
    fn run(&mut self, solve: &Expr) {
        let buffers = [Some(Value::Scanner), Some(Value::Writer)];
        let own = match solve {
            Expr::Path(path) => self.at_path(&path.path),
            _ => Vec::new(),
        };
        if let Some(Value::Code(id)) = self.value_of(solve) {
            self.call(&self.closures[&id].clone(), self.scope.clone(), &buffers);
        } else if own.is_empty() {
            buffers.into_iter().flatten().for_each(|buffer| self.put_to_use(buffer));
            self.visit_expr(solve);
        } else {
            self.call_any(&own, &buffers);
        }
        self.flush();
    }

    fn at_path(&self, path: &syn::Path) -> Vec<Rc<Function>> {
        let (name, parent) = self.functions.last_names(path);
        self.functions.at_path(&name, parent.as_deref())
    }

    fn method_call(&mut self, call: &ExprMethodCall) {
        let (name, place) = (word(&call.method), range(&call.method).start);
        let receiver = call.receiver.to_token_stream().to_string().replace(" . lock ()", "");
        let streams = [("stdin ()", Finding::Stdin), ("stdout ()", Finding::Stdout)];
        match streams.into_iter().find(|(text, _)| receiver.ends_with(text)) {
            Some(_) if name == "flush" => return,
            Some((_, finding)) if AT_ONCE.contains(&name.as_str()) => {
                self.evaluate(call.args.iter(), false);
                return self.meet(place, finding);
            }
            _ => {}
        }
        let value = self.value_of(&call.receiver);
        if name == "flush"
            && (value == Some(Value::Writer) || receiver.starts_with(functions::VARIABLE))
        {
            return self.flush();
        }
        let mut own = self.functions.methods(&name);
        // The buffers' own methods come first, and those of an inherent `impl` are not for them.
        own.retain(|it| {
            it.parameters.len() == call.args.len() + 1 && (value.is_none() || it.is_of_trait())
        });
        let arguments = [&*call.receiver].into_iter().chain(&call.args);
        let before = self.state;
        self.call_with(&own, arguments, CALL_FOR_EACH_ITEM.contains(&name.as_str()));
        // The method may be one of `std`'s, which returns.
        self.state = self.state.or(before);
    }

    fn statements(&mut self, statements: &[Stmt]) {
        let (scope, mut owns_writer) = (self.scope.clone(), false);
        for statement in statements.iter().filter(|it| !self.switches.excludes(it)) {
            match statement {
                Stmt::Item(_) => {}
                Stmt::Local(syn::Local { pat, init: Some(init), .. }) => {
                    let buffer = self.own_buffer(&init.expr);
                    owns_writer |= buffer == Some(Value::Writer);
                    let value = name_in(pat).and(buffer.or_else(|| self.value_of(&init.expr)));
                    if value.is_none() {
                        self.visit_expr(&init.expr);
                    }
                    if let Some((_, otherwise)) = &init.diverge {
                        self.repeat(false, |flow| flow.visit_expr(otherwise));
                    }
                    self.visit_pat(pat);
                    self.scope.bind(name_in(pat), value);
                }
                _ => visit::visit_stmt(self, statement),
            }
        }
        if owns_writer {
            self.flush();
        }
        self.scope = scope;
    }

    fn if_else(&mut self, choice: &syn::ExprIf) {
        let known = self.switches.value(&choice.cond);
        let scope = self.scope.clone();
        self.visit_expr(&choice.cond);
        let inner_scope = replace(&mut self.scope, scope);
        self.branch(2, |flow, way| match &choice.else_branch {
            _ if known == Some(way == 1) => flow.state = None,
            _ if way == 0 => {
                flow.scope = inner_scope.clone();
                flow.visit_block(&choice.then_branch);
            }
            Some((_, otherwise)) => flow.visit_expr(otherwise),
            None => {}
        });
    }
}

impl Scope {
    fn bind(&mut self, name: Option<String>, value: Option<Value>) {
        match (name, value) {
            (Some(name), Some(value)) => drop(self.variables.insert(name, value)),
            (Some(name), None) => drop(self.variables.remove(&name)),
            (None, _) => {}
        }
    }
}

impl Visit<'_> for Flow<'_> {
    fn visit_block(&mut self, block: &syn::Block) {
        self.statements(&block.stmts);
    }

    fn visit_pat_ident(&mut self, binding: &syn::PatIdent) {
        self.scope.bind(Some(word(&binding.ident)), None);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        if self.state.is_none() {
            return;
        }
        match (self.value_of(expression), expression) {
            (Some(code), Expr::Closure(closure)) => {
                self.repeat(false, |flow| flow.put_to_use(code));
                self.later_calls.push(Function::of_closure(closure));
            }
            (Some(value), _) => self.put_to_use(value),
            (_, Expr::Path(name)) => self.later_calls.extend(self.at_path(&name.path)),
            (_, Expr::Call(call)) => self.function_call(call),
            (_, Expr::MethodCall(call)) => self.method_call(call),
            (_, Expr::If(choice)) => self.if_else(choice),
            (_, Expr::Match(choice)) => {
                self.visit_expr(&choice.expr);
                let arms =
                    Vec::from_iter(choice.arms.iter().filter(|arm| !self.switches.excludes(arm)));
                self.branch(arms.len(), |flow, way| flow.visit_arm(arms[way]));
            }
            (_, Expr::Loop(endless)) => {
                self.state = self.repeat(true, |flow| flow.visit_block(&endless.body))
            }
            (_, Expr::While(_) | Expr::ForLoop(_)) => {
                self.repeat(true, |flow| visit::visit_expr(flow, expression));
            }
            (_, Expr::Binary(both)) if matches!(both.op, BinOp::And(_) | BinOp::Or(_)) => {
                self.visit_expr(&both.left);
                let skipped = self.state;
                self.visit_expr(&both.right);
                self.state = either(self.state, skipped);
            }
            (_, Expr::Block(syn::ExprBlock { label: Some(_), block, .. })) => {
                self.visit_block(block);
                self.state = either(self.state, self.jumps);
            }
            (_, Expr::Return(_)) => {
                visit::visit_expr(self, expression);
                self.returns = either(self.returns, self.state.take());
            }
            (_, Expr::Break(_) | Expr::Continue(_)) => {
                visit::visit_expr(self, expression);
                self.jumps = either(self.jumps, self.state.take());
            }
            _ => visit::visit_expr(self, expression),
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let (name, parent) = self.functions.last_names(&call.path);
        let rules =
            if parent.as_deref() == Some("std") { &[] } else { self.functions.rules(&name) };
        let arguments = Function::of_arguments(call);
        let variable = functions::variable_of(&name);
        // A macro's own rules say when its arguments run, unless it is calling itself.
        let mut scope = self.scope.clone();
        if !rules.is_empty() && !scope.variables.contains_key(&variable) {
            scope.bind(Some(variable), Some(self.remember(arguments)));
        } else if !name.starts_with("debug_assert") {
            self.statements(&arguments.body);
        }
        let place = range(&call.bang_token).start;
        match name.as_str() {
            _ if !rules.is_empty() => {
                self.branch(rules.len(), |flow, way| flow.call(&rules[way], scope.clone(), &[]));
            }
            "print" | "println" => self.meet(place, Finding::Print),
            "dbg" | "eprint" | "eprintln" => self.meet(place, Finding::StderrInLoop),
            _ => {}
        }
    }
}
