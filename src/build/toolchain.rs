//! Finds compilers and interpreters, sees through their shims, and identifies them.
//!
//! Asking a tool where it really lives takes the user's own environment, so these questions are
//! the only processes that start outside the runner. No student file is in sight of them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::SystemTime;
use std::{env, fs};

use serde::{Deserialize, Serialize};

use crate::cache::{Cache, Key};
use crate::config::program::Language;
use crate::exec::{Launch, Purpose};
use crate::fault::{Fault, OrFault};
use crate::text;

/// Programs that stand in for a compiler under its name.
const WRAPPERS: [&str; 4] = ["ccache", "sccache", "distcc", "icecc"];
/// What decides where a shim leads: variables, and files in the home folder.
const SHIM_VARIABLES: [&str; 10] = [
    "PATH",
    "PYENV_VERSION",
    "PYENV_ROOT",
    "RUSTUP_TOOLCHAIN",
    "RUSTUP_HOME",
    "JAVA_HOME",
    "JENV_VERSION",
    "DEVELOPER_DIR",
    "ASDF_PYTHON_VERSION",
    "ASDF_JAVA_VERSION",
];
const SHIM_FILES: [&str; 5] = [
    ".pyenv/version",
    ".rustup/settings.toml",
    ".jenv/version",
    ".tool-versions",
    ".config/mise/config.toml",
];

/// The toolchains of this machine, each looked up when it is first needed.
pub struct Toolchains<'a> {
    cache: &'a Cache,
    search_path: OsString,
    found: [OnceLock<Result<Toolchain, Fault>>; Language::SOURCE.len()],
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Toolchain {
    /// The real compiler or interpreter, behind any shim.
    pub program: PathBuf,
    /// Its name and version, as it gives them.
    pub version: String,
    /// What a job must be able to read to use it, besides the system's folders.
    pub readable: Vec<PathBuf>,
    /// The packages of the Python environment that it was found through.
    virtual_environment: Option<PathBuf>,
    /// The files that it consists of. If one changes, it is another toolchain.
    parts: Vec<Stamp>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Stamp {
    path: PathBuf,
    size_and_time: Option<(u64, SystemTime)>,
}

impl Stamp {
    fn of(path: &Path) -> Self {
        let size_and_time = fs::metadata(path).and_then(|file| Ok((file.len(), file.modified()?))).ok();
        Self { path: path.into(), size_and_time }
    }
}

impl<'a> Toolchains<'a> {
    pub fn new(cache: &'a Cache) -> Self {
        Self::on_path(cache, env::var_os("PATH").unwrap_or_default())
    }

    /// Looks in the folders of `search_path`, in place of `PATH`.
    pub fn on_path(cache: &'a Cache, search_path: impl Into<OsString>) -> Self {
        Self { cache, search_path: search_path.into(), found: Default::default() }
    }

    /// Every source language, with its toolchain or the reason that there is none.
    pub fn list(&self) -> Vec<(Language, Result<&Toolchain, Fault>)> {
        Language::SOURCE.into_iter().map(|language| (language, self.get(language))).collect()
    }

    pub fn get(&self, language: Language) -> Result<&Toolchain, Fault> {
        let slot = Language::SOURCE.iter().position(|known| *known == language);
        let slot = slot.ok_or_else(|| Fault("an executable has no toolchain".into()))?;
        self.found[slot].get_or_init(|| self.discover(language)).as_ref().map_err(Fault::clone)
    }

    /// The program that an instructor's command calls `name`, if there is one.
    pub(super) fn tool(&self, name: &str) -> Option<Toolchain> {
        let language = match name {
            "python" | "python3" => Some(Language::Python),
            "java" | "javac" | "jar" => Some(Language::Java),
            "rustc" | "cargo" => Some(Language::Rust),
            _ => None,
        };
        if let Some(Ok(toolchain)) = language.map(|language| self.get(language)) {
            let program = if language == Some(Language::Python) {
                toolchain.program.clone()
            } else {
                toolchain.sibling(name)
            };
            return Some(Toolchain { program, ..toolchain.clone() });
        }
        // Not followed to its target: a program may act on the name that it is called by.
        let program = self.locate(name)?;
        let real = resolve(&program).ok()?;
        let mut tool = Toolchain::at(real, name.into(), Vec::new());
        if !is_system(&program) && program != tool.program {
            tool.readable.push(program.clone());
        }
        Some(Toolchain { program, ..tool })
    }

    fn locate(&self, name: &str) -> Option<PathBuf> {
        // A relative entry of PATH could lead into the submission that is being checked.
        let folders =
            env::join_paths(env::split_paths(&self.search_path).filter(|folder| folder.is_absolute()))
                .ok()?;
        which::which_in_all(name, Some(folders), "/").ok()?.find(|path| {
            resolve(path)
                .is_ok_and(|real| !WRAPPERS.iter().any(|wrapper| real.file_stem() == Some(wrapper.as_ref())))
        })
    }

    fn discover(&self, language: Language) -> Result<Toolchain, Fault> {
        let names: &[&str] = match language {
            Language::C => &["gcc", "clang", "cc"],
            Language::Cpp => &["g++", "clang++", "c++"],
            Language::Python => &["python3", "python", "py"],
            Language::Java => &["javac"],
            Language::Rust | Language::Executable => &["rustc"],
        };
        let mut broken = None;
        for found in names.iter().filter_map(|name| self.locate(name)) {
            match self.identify(language, &found) {
                Ok(toolchain) => return Ok(toolchain),
                Err(fault) => broken = broken.or(Some(fault)),
            }
        }
        Err(broken.unwrap_or_else(|| {
            let title = language.title();
            Fault(format!("{title} needs `{}`, which is not on PATH; install it and run again", names[0]))
        }))
    }

    fn identify(&self, language: Language, found: &Path) -> Result<Toolchain, Fault> {
        let real = resolve(found)?;
        let home = dirs::home_dir().unwrap_or_default();
        let key = Key::builder("toolchain")
            .value(&(language, found.as_os_str(), real.as_os_str(), Stamp::of(&real).size_and_time))
            .value(&SHIM_VARIABLES.map(env::var_os))
            .value(&SHIM_FILES.map(|file| Stamp::of(&home.join(file)).size_and_time))
            .finish();
        let unchanged = |known: &Toolchain| known.parts.iter().all(|part| Stamp::of(&part.path) == *part);
        if let Some(known) = self.cache.get(key).filter(unchanged) {
            return Ok(known);
        }
        let toolchain = match language {
            Language::C | Language::Cpp => self.identify_compiler(found, real, language),
            Language::Python => self.identify_python(found),
            Language::Java => self.identify_java(found),
            Language::Rust | Language::Executable => self.identify_rust(found),
        }?;
        self.cache.put(key, &toolchain);
        Ok(toolchain)
    }

    fn identify_compiler(&self, found: &Path, real: PathBuf, language: Language) -> Result<Toolchain, Fault> {
        let version = first_line(&self.ask(found, &["--version"])?);
        let compiler =
            if language == Language::C { "-print-prog-name=cc1" } else { "-print-prog-name=cc1plus" };
        let questions = [
            compiler,
            "-print-prog-name=as",
            "-print-prog-name=ld",
            "-print-file-name=libstdc++.so",
            "-print-file-name=libc.so.6",
            "-print-file-name=libc.a",
        ];
        let parts = questions.iter().filter_map(|question| {
            let answer = PathBuf::from(first_line(&self.ask(found, &[question]).ok()?));
            if answer.is_absolute() { Some(answer) } else { self.locate(answer.to_str()?) }
        });
        Ok(Toolchain::at(real, version, parts.collect()))
    }

    fn identify_python(&self, found: &Path) -> Result<Toolchain, Fault> {
        let question = "import sys, sysconfig; assert sys.version_info >= (3, 8), 'Python 3.8 or later is needed'; \
                        print(getattr(sys, '_base_executable', sys.executable), sys.version.split()[0], \
                        sysconfig.get_path('purelib'), sys.prefix != sys.base_prefix, sep='\\n')";
        let answer = self.ask(found, &["-I", "-X", "utf8", "-c", question])?;
        let line = |index| answer.lines().nth(index).unwrap_or_default();
        // Installing a package changes its folder, and with that the toolchain.
        let packages = PathBuf::from(line(2));
        let mut toolchain =
            Toolchain::at(resolve(line(0).as_ref())?, format!("Python {}", line(1)), vec![packages.clone()]);
        if line(3) == "True" {
            toolchain.readable.push(packages.clone());
            toolchain.virtual_environment = Some(packages);
        }
        Ok(toolchain)
    }

    fn identify_java(&self, found: &Path) -> Result<Toolchain, Fault> {
        let answer =
            self.ask(found, &["-J-XshowSettings:properties", "-J-XX:TieredStopAtLevel=1", "-version"])?;
        let property = |name: &str| {
            let value = answer.lines().find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(" = "));
            value.ok_or_else(|| {
                Fault(format!("{} did not report its {name}; reinstall the JDK", found.display()))
            })
        };
        // Up to Java 8, the home is a folder inside the JDK.
        let home = Path::new(property("java.home")?);
        let jdk = home.parent().filter(|_| home.ends_with("jre")).unwrap_or(home);
        let program = resolve(&jdk.join("bin").join(executable_name("javac")))?;
        let version = format!("javac {}", property("java.version")?);
        let mut toolchain = Toolchain::at(program, version, vec![home.join("lib/modules")]);
        // Linux distributions move the settings out of the JDK and leave links behind.
        for settings in ["lib/jvm.cfg", "conf/logging.properties", "conf/security/java.security"] {
            let folder = resolve(&home.join(settings)).ok().and_then(|file| Some(file.parent()?.to_owned()));
            toolchain.readable.extend(folder.filter(|folder| !folder.starts_with(jdk)));
        }
        Ok(toolchain)
    }

    fn identify_rust(&self, found: &Path) -> Result<Toolchain, Fault> {
        let root = PathBuf::from(first_line(&self.ask(found, &["--print", "sysroot"])?));
        let program = resolve(&root.join("bin").join(executable_name("rustc")))?;
        let version = first_line(&self.ask(&program, &["--version"])?);
        Ok(Toolchain::at(program, version, Vec::new()))
    }

    /// What a tool prints. It runs at the root, where no submission's version file can steer a shim.
    fn ask(&self, program: &Path, args: &[&str]) -> Result<String, Fault> {
        let mut command = Command::new(program);
        command.args(args).current_dir("/").env("LC_ALL", "C").stdin(Stdio::null());
        let output = command.output().or_fault(format_args!("cannot start {}", program.display()))?;
        if !output.status.success() {
            let complaint = text::snippet(output.stderr.trim_ascii(), 300);
            return Err(Fault(format!(
                "{} does not work ({}): {complaint}",
                program.display(),
                output.status
            )));
        }
        Ok(text::decode(&[output.stdout, output.stderr].concat()).into_owned())
    }
}

impl Toolchain {
    pub(super) fn at(program: PathBuf, version: String, parts: Vec<PathBuf>) -> Self {
        let parts = parts.iter().chain([&program]).map(|part| Stamp::of(part)).collect();
        Self { readable: installation(&program), program, version, virtual_environment: None, parts }
    }

    pub(super) fn is_clang(&self) -> bool {
        self.version.contains("clang")
    }

    pub(super) fn part(&self, name: &str) -> Option<&Path> {
        self.parts.iter().map(|part| &*part.path).find(|path| path.ends_with(name))
    }

    /// Another program of the same toolchain.
    pub(super) fn sibling(&self, name: &str) -> PathBuf {
        self.program.with_file_name(executable_name(name))
    }

    /// Starts the program for a build.
    pub(super) fn launch(&self) -> Launch {
        Launch {
            program: self.program.clone(),
            args: Vec::new(),
            env: search_paths(&[self]),
            readable: self.readable.clone(),
            purpose: Purpose::Build,
        }
    }
}

/// A `PATH` with these toolchains' programs, then the system's, and any `PYTHONPATH` that they need.
pub(super) fn search_paths(toolchains: &[&Toolchain]) -> Vec<(OsString, OsString)> {
    let mut folders: Vec<PathBuf> =
        toolchains.iter().filter_map(|tool| Some(tool.program.parent()?.into())).collect();
    folders.sort_by_key(|folder| is_system(folder));
    if cfg!(windows) {
        folders.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    } else {
        folders.extend(env::split_paths(crate::exec::SYSTEM_PATH));
    }
    let mut variables = vec![("PATH".into(), env::join_paths(folders).unwrap_or_default())];
    let packages = toolchains.iter().find_map(|tool| tool.virtual_environment.clone());
    variables.extend(packages.map(|packages| ("PYTHONPATH".into(), packages.into())));
    variables
}

pub(super) fn executable_name(name: &str) -> String {
    format!("{name}{}", env::consts::EXE_SUFFIX)
}

/// What has to be opened for `program` to work, and no more of the folders around it.
fn installation(program: &Path) -> Vec<PathBuf> {
    if is_system(program) {
        return Vec::new();
    }
    let Some(prefix) = program.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent)
    else {
        return vec![program.into()];
    };
    let home = dirs::home_dir().unwrap_or_default();
    if home.starts_with(prefix) || [".local", ".cargo"].iter().any(|shared| prefix == home.join(shared)) {
        let parts = ["lib", "lib64", "libexec", "include"].map(|part| prefix.join(part));
        return parts.into_iter().filter(|part| part.is_dir()).chain([program.into()]).collect();
    }
    vec![prefix.into()]
}

fn is_system(path: &Path) -> bool {
    ["/usr", "/bin", "/lib"].iter().any(|system| path.starts_with(system))
}

fn resolve(path: &Path) -> Result<PathBuf, Fault> {
    // On Windows the canonical form starts with `\\?\`, which compilers do not understand.
    let resolved = if cfg!(windows) { std::path::absolute(path) } else { fs::canonicalize(path) };
    resolved.or_fault(format_args!("cannot find {}", path.display()))
}

fn first_line(text: &str) -> String {
    text.lines().next().unwrap_or_default().trim().to_owned()
}
