use crate::machine::{Ending, Machine};
use crate::repairs::Repairs;
use crate::syntax::expander::Expander;
use crate::syntax::flow::flow_of;
use crate::syntax::reader::Reader;
use crate::syntax::tree::Node;
use std::mem::take;
use tercet_abi::{Fault, Guest, Prepare, Prepared, Settle, Start, Writer};

impl Guest for Machine {
    fn boot() -> Self {
        Machine::with_library()
    }

    fn prepare(&mut self, message: Prepare<'_>) -> Prepared {
        self.repairs = Repairs::new(&message.off);
        let source = message.source.to_wtf8();
        let mut prepared = Prepared { code: self.repairs.code_for(&source), ..Prepared::default() };
        match self.expand(&source, true) {
            Ok((script, expander)) => {
                prepared.flow = flow_of(&expander, &script);
                let survey = expander.survey;
                (prepared.sites, prepared.names) = (survey.sites, survey.names);
                prepared.loads = (!survey.computes_a_key).then_some(survey.loads);
            }
            Err(faults) => prepared.faults = faults,
        }
        prepared.repairs = take(&mut self.repairs.made);
        prepared
    }

    fn start(&mut self, message: Start<'_>, reply: &mut Writer) {
        let ending = self.begin(&message).map_or_else(Ending::Failed, |()| self.run());
        self.conclude(ending, reply);
    }

    fn settle(&mut self, message: Settle<'_>, reply: &mut Writer) {
        self.outside.time = message.time;
        let delivered = message.outcomes.iter().try_for_each(|outcome| self.deliver(outcome));
        let ending = delivered.map_or_else(|malformed| Ending::Failed(malformed.into()), |()| self.run());
        self.conclude(ending, reply);
    }
}

impl Machine {
    fn expand(&mut self, source: &[u8], survey: bool) -> Result<(Node, Expander<'_>), Vec<Fault>> {
        let (forms, origins) =
            Reader::new(&mut self.heap, &mut self.repairs, source).script().map_err(|fault| vec![*fault])?;
        let mut expander = Expander::new(self, origins);
        expander.survey.wanted = survey;
        Ok((expander.script(&forms)?, expander))
    }

    fn begin(&mut self, message: &Start<'_>) -> Result<(), Fault> {
        self.outside.open(message, &mut self.heap)?;
        let code = message.code.to_wtf8();
        let source;
        (self.repairs, source) = Repairs::from_code(&code);
        let (script, Expander { variables, warnings, .. }) =
            self.expand(source, false).map_err(|mut faults| faults.remove(0))?;
        warnings.iter().for_each(tercet_abi::emit::warning);
        let script = self.compile(&script, &variables, false);
        self.spawn_script(script);
        Ok(())
    }

    fn conclude(&mut self, ending: Ending, reply: &mut Writer) {
        let outcome = match ending {
            Ending::Waiting => return self.outside.calls.waiting(reply),
            Ending::Done(value) => self.heap.encoded(value).map_err(|problem| self.result_fault(*problem)),
            Ending::Failed(fault) => Err(fault),
        };
        self.outside.flush();
        self.warn_of_oversights(outcome.as_ref().err());
        match outcome {
            Ok(value) => self.outside.calls.done(&value, reply),
            Err(fault) => self.outside.calls.failed(&fault, reply),
        }
    }
}
