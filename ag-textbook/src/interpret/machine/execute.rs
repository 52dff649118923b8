//! What each instruction does.

use attrgram_engine::Span;

use super::state::{Call, Machine};
use crate::Child;
use crate::definition::{BinaryOperator, Builtin, ExpressionKind, FunctionId, Slot, VariableId};
use crate::interpret::builtins::words;
use crate::interpret::evaluation::RuleError;
use crate::interpret::failure::{Failure, Outcome};
use crate::interpret::instances::{Instance, Progress};
use crate::interpret::limits::{CALL_DEPTH, grouped};
use crate::interpret::operators::{self, truth};
use crate::interpret::program::Instruction;
use crate::interpret::value::{Kind, Value};

/// How many characters of the message of `error(...)` are kept.
const MESSAGE_LENGTH: usize = 500;
/// How many attributes a failed predicate shows.
const WITNESSES: usize = 6;

impl Machine<'_> {
    /// Gives a rule its turn. It does nothing if the rule has run early.
    pub fn run(&mut self, instance: Instance) -> Result<(), RuleError> {
        if self.instances.progress(instance) == Progress::Waiting {
            self.start(instance, 0);
        }
        while !self.frames.is_empty() {
            let (instruction, span) = &self.program.code[self.counter];
            self.counter += 1;
            if let Err(failure) = self.execute(instruction, *span) {
                return self.fail(failure, *span);
            }
        }
        Ok(())
    }

    fn execute(&mut self, instruction: &Instruction, span: Span) -> Outcome<()> {
        self.budget.spend(1)?;
        match *instruction {
            Instruction::Push(ref value) => self.operands.push(value.clone()),
            Instruction::Refuse(ref failure) => return Err(failure.clone()),
            Instruction::Attribute(slot) => self.read_attribute(slot)?,
            Instruction::Terminal(at) => self.read_text(at)?,
            Instruction::Local(variable, version) => self.read_local(variable, version)?,
            Instruction::Shared(variable) => self.read_shared(variable)?,
            Instruction::Parameter(position) => {
                let call = self.calls.last().expect("only a helper has parameters");
                self.operands.push(self.operands[call.arguments + position].clone());
            }
            Instruction::List(count) => {
                let items = self.pop_many(count);
                self.push_new(Value::list(items))?;
            }
            Instruction::Term(ref name, count) => {
                let arguments = self.pop_many(count);
                self.push_new(Value::term(name.clone(), arguments))?;
            }
            Instruction::Unary(operator) => {
                let operand = self.pop();
                let result = operators::unary(operator, &operand, &mut self.budget);
                self.push_result(result, &[operand])?;
            }
            Instruction::Binary(operator) => {
                let right = self.pop();
                let left = self.pop();
                let result = operators::binary(operator, &left, &right, &mut self.budget);
                self.push_result(result, &[left, right])?;
            }
            Instruction::Builtin(builtin, count) => self.call_builtin(builtin, count, span)?,
            Instruction::Call(function, count) => self.call_helper(function, count)?,
            Instruction::Return => {
                let call = self.calls.pop().expect("only a helper returns");
                let result = self.pop();
                self.operands.truncate(call.arguments);
                self.operands.push(result);
                self.counter = call.resume;
            }
            Instruction::Jump(to) => self.counter = to,
            Instruction::JumpUnless(to) => {
                if !truth(&self.pop())? {
                    self.counter = to;
                }
            }
            Instruction::ShortCircuit(operator, to) => self.short_circuit(operator, to)?,
            Instruction::Duplicate => self.operands.extend(self.operands.last().cloned()),
            Instruction::Discard => drop(self.pop()),
            Instruction::SetAttribute(slot) => self.set_attribute(slot),
            Instruction::SetLocal(variable, version) => {
                let value = self.pop_for(variable);
                self.store.set_version(self.current().node, version, value);
            }
            Instruction::SetShared(variable) => {
                self.shared[variable.0] = Some(self.pop_for(variable));
                self.spoiled.shared.remove(&variable);
            }
            Instruction::Act => {
                let result = self.pop();
                self.builtins.act(&result, &mut self.budget)?;
            }
            Instruction::Require => {
                if !truth(&self.pop())? {
                    self.report(self.failed_predicate(), span)?;
                }
            }
            Instruction::Finish => self.finish(),
        }
        Ok(())
    }

    /// Once `error(...)` has been reported, its value spreads, so that one mistake gives one error.
    fn push_result(&mut self, result: Outcome<Value>, operands: &[Value]) -> Outcome<()> {
        let value = result.or_else(|failure| {
            let cause = operands.iter().find(|operand| operand.is_word("error"));
            cause.filter(|_| !self.errors.is_empty()).cloned().ok_or(failure)
        })?;
        self.push_new(value)
    }

    fn short_circuit(&mut self, operator: BinaryOperator, to: usize) -> Outcome<()> {
        let left = self.pop();
        let result = match operator {
            BinaryOperator::And => (!truth(&left)?).then_some(false),
            BinaryOperator::Or => truth(&left)?.then_some(true),
            _ => matches!(left.0, Kind::Boolean(true)).then_some(true),
        };
        self.operands.push(result.map_or(left, Value::from));
        if result.is_some() {
            self.counter = to;
        }
        Ok(())
    }

    fn call_builtin(&mut self, builtin: Builtin, count: usize, span: Span) -> Outcome<()> {
        let arguments = self.pop_many(count);
        match builtin {
            Builtin::NextInstr if self.spoiled.has_code => return Err(Failure::spoiled()),
            Builtin::Lookup if self.spoiled.has_symbols => return Err(Failure::spoiled()),
            Builtin::NextInstr => self.refuse_if_early(|| "`nextinstr`".to_owned())?,
            Builtin::Lookup => self.refuse_if_early(|| "the symbol table".to_owned())?,
            Builtin::Error => {
                let said = Value::from(words(&arguments, &mut self.budget)?).brief(MESSAGE_LENGTH);
                let message = match said.trim_end_matches("\\n") {
                    "" => "a rule reports an error here",
                    said => said,
                };
                self.report(Failure::plain(message), span)?;
            }
            _ => {}
        }
        let result = self.builtins.call(builtin, &arguments, &mut self.budget)?;
        self.push_new(result)
    }

    fn call_helper(&mut self, function: FunctionId, count: usize) -> Outcome<()> {
        if self.calls.len() == CALL_DEPTH {
            let name = &self.instances.definition[function].name;
            return Err(Failure::new(
                format!(
                    "the function `{name}` does not end: calls are nested {} deep",
                    grouped(CALL_DEPTH)
                ),
                "give it a case in which it does not call itself, as in `if n <= 0 then 1 else ...`, \
                 and check that every call comes nearer to that case",
            ));
        }
        self.calls.push(Call { resume: self.counter, arguments: self.operands.len() - count });
        self.counter = self.program.functions[function.0];
        Ok(())
    }

    fn set_attribute(&mut self, slot: Slot) {
        let node = self.current().node;
        let value = self.pop();
        if self.builtins.output.effects.is_some() {
            let name = self.instances.name(node, slot);
            self.builtins.output.note(format_args!("{name} = {value}"));
        }
        if let Child::Node(owner) = self.instances.occurrence(node, slot.at) {
            self.store.set_attribute(owner, slot.attribute, value);
        }
    }

    /// Takes the new value of a variable.
    fn pop_for(&mut self, variable: VariableId) -> Value {
        let value = self.pop();
        let name = &self.instances.definition[variable].name;
        self.builtins.output.note(format_args!("{name} = {value}"));
        value
    }

    /// Quotes the running rule, with the values of the attributes that it reads.
    fn failed_predicate(&self) -> Failure {
        let Instance { node, rule } = self.current();
        let mut witnesses: Vec<String> = Vec::new();
        self.instances.production(node).rules[rule].statement.expressions(&mut |expression| {
            if witnesses.len() < WITNESSES
                && let ExpressionKind::Attribute(slot) = expression.kind
                && let Child::Node(owner) = self.instances.occurrence(node, slot.at)
                && let Some(value) = self.store.attribute(owner, slot.attribute)
            {
                let witness =
                    format!("`{}` is {}", self.instances.name(node, slot), value.brief(40));
                if !witnesses.contains(&witness) {
                    witnesses.push(witness);
                }
            }
        });
        let rule = self.instances.spell_rule(self.current());
        let condition = rule.strip_prefix("Predicate: ").unwrap_or(&rule);
        Failure {
            message: format!("the predicate `{condition}` does not hold"),
            help: (!witnesses.is_empty()).then(|| format!("here {}", witnesses.join(", and "))),
            is_silent: false,
        }
    }
}
