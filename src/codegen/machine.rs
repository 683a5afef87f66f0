//! Runs Cranelift on one function, and keeps what the object file needs from the result.

use std::sync::OnceLock;

use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::ir::{ExternalName, LibCall};
use cranelift_codegen::isa::unwind::{UnwindInfo, systemv};
use cranelift_codegen::isa::{self, OwnedTargetIsa, TargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_codegen::{
    CodegenError, CompiledCode, Context, FinalizedMachExceptionHandler, FinalizedRelocTarget,
};

use super::dwarf::CodeMap;

use super::translate::{Target, Translation, translate};
use super::unwind::{CallSite, ExceptionTable};
use super::{Options, TooLarge};
use crate::ir::{Function, Module, Slot, SymbolId};
use crate::opt::Level;

/// How Cranelift allocates registers. Its own optimiser stays off: after `opt` it finds little, and it knows nothing of
/// `volatile` or `setjmp`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Allocator {
    /// Quick, but it keeps values in memory between blocks.
    SinglePass,
    Backtracking,
}

/// The x86-64 back end as set up for each [`Allocator`], on first use.
#[derive(Default)]
pub struct Machines([OnceLock<OwnedTargetIsa>; 2]);

impl Machines {
    /// The one for all but cold functions.
    pub fn usual(&self, level: Level) -> &OwnedTargetIsa {
        self.get(match level {
            Level::Quick => Allocator::SinglePass,
            Level::Default | Level::Best => Allocator::Backtracking,
        })
    }

    fn get(&self, allocator: Allocator) -> &OwnedTargetIsa {
        self.0[allocator as usize].get_or_init(|| {
            let mut flags = settings::builder();
            for (name, value) in [
                ("opt_level", "none"),
                (
                    "regalloc_algorithm",
                    if allocator == Allocator::SinglePass {
                        "single_pass"
                    } else {
                        "backtracking"
                    },
                ),
                (
                    "enable_verifier",
                    if cfg!(debug_assertions) {
                        "true"
                    } else {
                        "false"
                    },
                ),
                // Each address is loaded from the global offset table. The linker makes that a `lea` where it can.
                ("is_pic", "true"),
                ("use_colocated_libcalls", "true"),
                ("preserve_frame_pointers", "true"),
                ("enable_probestack", "true"),
                ("probestack_strategy", "inline"),
                ("enable_llvm_abi_extensions", "true"),
                ("tls_model", "elf_gd"),
            ] {
                flags.set(name, value).expect("Cranelift has this setting");
            }
            let mut machine =
                isa::lookup_by_name("x86_64-unknown-linux-gnu").expect("Cranelift targets x86-64");
            machine
                .enable("x86-64-v2")
                .expect("Cranelift has this preset");
            machine
                .finish(settings::Flags::new(flags))
                .expect("the settings agree")
        })
    }
}

pub struct CompiledFunction {
    pub symbol: SymbolId,
    pub code: Vec<u8>,
    pub align: u64,
    pub references: Vec<Reference>,
    /// How to unwind the frame.
    pub frame: systemv::UnwindInfo,
    pub exceptions: Option<ExceptionTable>,
    /// Empty without `-g`.
    pub map: CodeMap,
}

/// A relocation: four bytes of code that the linker fills in to reach `target`.
pub struct Reference {
    pub offset: u32,
    pub kind: Reloc,
    pub target: Target,
    pub addend: i64,
}

/// One thread's working memory, which is reused from function to function.
pub struct Compiler<'a> {
    module: &'a Module,
    machines: &'a Machines,
    options: Options,
    pub context: Context,
}

impl<'a> Compiler<'a> {
    pub fn new(module: &'a Module, machines: &'a Machines, options: Options) -> Self {
        Compiler {
            module,
            machines,
            options,
            context: Context::new(),
        }
    }

    pub fn compile(
        &mut self,
        symbol: SymbolId,
        function: &Function,
    ) -> Result<CompiledFunction, TooLarge> {
        let translation = self.translate(function);
        let machine = self.generate_code(symbol, function)?;
        let code = self
            .context
            .compiled_code()
            .expect("it has just been compiled");
        let Ok(Some(UnwindInfo::SystemV(frame))) = code.create_unwind_info(machine) else {
            unreachable!("every System V function has unwind information")
        };
        Ok(CompiledFunction {
            symbol,
            code: code.code_buffer().to_vec(),
            align: u64::from(code.buffer.alignment).max(16),
            references: self.references(code, &translation),
            frame,
            map: self.code_map(function, code, &translation),
            exceptions: exception_table(code, translation),
        })
    }

    /// Leaves the function, in Cranelift's IR, in `self.context`.
    pub fn translate(&mut self, function: &Function) -> Translation {
        self.context.clear();
        translate(
            self.module,
            function,
            self.options.level,
            &mut self.context.func,
        )
    }

    /// Compiles what `translate` left.
    pub fn generate_code(
        &mut self,
        symbol: SymbolId,
        function: &Function,
    ) -> Result<&'a dyn TargetIsa, TooLarge> {
        let machine = match function.is_cold {
            true => &**self.machines.get(Allocator::SinglePass),
            false => &**self.machines.get(Allocator::Backtracking),
        };
        match self
            .context
            .compile(machine, &mut ControlPlane::default())
            .map_err(|error| error.inner)
        {
            Ok(_) => Ok(machine),
            Err(CodegenError::ImplLimitExceeded | CodegenError::CodeTooLarge) => Err(TooLarge {
                function: function.span,
            }),
            Err(error) => panic!(
                "Cranelift refused {}: {error:?}\n{}",
                self.module[symbol].name, self.context.func
            ),
        }
    }

    fn code_map(
        &self,
        function: &Function,
        code: &CompiledCode,
        translation: &Translation,
    ) -> CodeMap {
        let mut map = CodeMap::default();
        if self.module.debug_info.is_none() {
            return map;
        }
        for location in code.buffer.get_srclocs_sorted() {
            map.spans.extend(
                translation
                    .places
                    .get(location.loc.bits() as usize)
                    .map(|place| (location.start, place.span)),
            );
        }
        let Some(frame) = code
            .buffer
            .frame_layout()
            .filter(|_| self.options.level == Level::Quick)
        else {
            return map;
        };
        if let Some(space) = translation.frame {
            let start =
                i64::from(frame.stackslots[space].offset) - i64::from(frame.frame_to_fp_offset);
            for (index, slot) in function.slots.iter().enumerate() {
                map.slots
                    .insert(Slot::new(index), start + slot.offset as i64);
            }
        }
        map
    }

    fn references(&self, code: &CompiledCode, translation: &Translation) -> Vec<Reference> {
        let names = self.context.func.params.user_named_funcs();
        let references = code.buffer.relocs().iter().map(|relocation| {
            let FinalizedRelocTarget::ExternalName(name) = &relocation.target else {
                unreachable!("Cranelift resolves the labels of a function")
            };
            let target = match name {
                ExternalName::User(name) => translation.targets[names[*name].index as usize],
                ExternalName::LibCall(LibCall::Memcpy) => Target::Library("memcpy"),
                ExternalName::LibCall(LibCall::ElfTlsGetAddr) => Target::Library("__tls_get_addr"),
                _ => unreachable!("no instruction that we use needs {name:?}"),
            };
            Reference {
                offset: relocation.offset,
                kind: relocation.kind,
                target,
                addend: relocation.addend,
            }
        });
        references.collect()
    }
}

fn exception_table(code: &CompiledCode, translation: Translation) -> Option<ExceptionTable> {
    if translation.actions.is_empty() && !translation.places.iter().any(|place| place.terminates) {
        return None;
    }
    let locations = code.buffer.get_srclocs_sorted();
    let terminates = |return_address: u32| {
        let location =
            locations.get(locations.partition_point(|location| location.end < return_address));
        location.is_some_and(|location| {
            let place = translation.places.get(location.loc.bits() as usize);
            location.start < return_address && place.is_some_and(|place| place.terminates)
        })
    };
    let call_sites = code
        .buffer
        .call_sites()
        .map(|site| match site.exception_handlers {
            [FinalizedMachExceptionHandler::Tag(tag, landing_pad)] => (
                site.ret_addr,
                CallSite::Lands {
                    landing_pad: *landing_pad,
                    action: tag.as_u32(),
                },
            ),
            _ if terminates(site.ret_addr) => (site.ret_addr, CallSite::Terminates),
            _ => (site.ret_addr, CallSite::Unwinds),
        });
    let call_sites = call_sites.collect();
    Some(ExceptionTable {
        call_sites,
        actions: translation.actions,
        catch_types: translation.catch_types,
    })
}
