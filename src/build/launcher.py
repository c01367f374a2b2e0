"""Starts a Python submission so that an uncaught exception has an exit code of its own.

Arguments: the build folder, the entry module, the exit codes for an exception and for a lack of
memory, then the program's own arguments. Nothing slow is imported before the program starts.
"""

import _sitebuiltins
import _thread
import builtins
import marshal
import sys

FOLDER, ENTRY, THREW, OUT_OF_MEMORY = sys.argv[1:5]


class SitePackages:
    """Runs the slow `site` start-up only when an import finds nothing without it."""

    @classmethod
    def find_spec(cls, name: str, path: "list[str] | None" = None, target: object = None) -> object:
        sys.meta_path.remove(cls)  # type: ignore[arg-type]
        import site

        site.main()
        specs = (finder.find_spec(name, path) for finder in sys.meta_path)
        return next((spec for spec in specs if spec), None)


class PrivateSemaphores:
    """Keeps what `multiprocessing` shares in the scratch folder, as the sandbox closes /dev/shm."""

    @staticmethod
    def find_spec(name: str, path: "list[str] | None" = None, target: object = None) -> None:
        if name in ("multiprocessing.synchronize", "multiprocessing.sharedctypes"):
            __import__("multiprocessing.heap").heap.Arena._dir_candidates = []
        if name != "multiprocessing.synchronize":
            return
        import ctypes
        import mmap
        import tempfile

        native = __import__("_multiprocessing")
        named, pages = native.SemLock, []

        def nameless(kind: int, value: int, most: int, *_naming: object) -> object:
            with tempfile.TemporaryFile() as file:
                file.truncate(mmap.PAGESIZE)
                pages.append(mmap.mmap(file.fileno(), 0))
            address = ctypes.addressof(ctypes.c_char.from_buffer(pages[-1]))
            ctypes.CDLL(None).sem_init(ctypes.c_void_p(address), 1, value)
            return named._rebuild(address, kind, most, None)

        vars(nameless)["SEM_VALUE_MAX"] = named.SEM_VALUE_MAX
        vars(native)["SemLock"] = nameless


def crash(error: BaseException) -> None:
    """Reports `error` without our own frames or folder, and ends the process."""
    code = int(OUT_OF_MEMORY if isinstance(error, MemoryError) else THREW)
    leave = sys.modules["nt" if sys.platform == "win32" else "posix"]._exit
    try:
        # A student's token.py must not stand in for the module that traceback needs.
        sys.path.append(sys.path.pop(0))
        import traceback

        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals is globals():
            frames = frames.tb_next
        report = "".join(traceback.format_exception(type(error), error, frames))
        print(report.replace(FOLDER + "/", ""), end="", file=sys.__stderr__, flush=True)
        sys.stdout.flush()
    finally:
        leave(code)


def crash_in_thread(report: "_thread._ExceptHookArgs") -> None:
    if report.exc_value and not isinstance(report.exc_value, SystemExit):
        crash(report.exc_value)


def main() -> None:
    path = f"{FOLDER}/{ENTRY}"
    sys.argv[:5] = [path]
    sys.path[0] = path.rpartition("/")[0]
    sys.path.append(FOLDER)
    sys.meta_path.append(SitePackages)  # type: ignore[arg-type]
    if sys.platform == "linux":
        sys.meta_path.insert(0, PrivateSemaphores)  # type: ignore[arg-type]
    # `threading` takes its default hook from here when it is imported.
    _thread._excepthook = crash_in_thread
    for name in ("exit", "quit"):
        setattr(builtins, name, _sitebuiltins.Quitter(name, "end of file"))
    program = type(sys)("__main__")
    package = ENTRY.rpartition("/")[0].replace("/", ".") or None
    program.__dict__.update(__file__=path, __package__=package, __builtins__=builtins)
    sys.modules["mazegrade launcher"] = sys.modules["__main__"]
    sys.modules["__main__"] = program
    with open(path + ".code", "rb") as compiled:
        code = marshal.loads(compiled.read())
    # Our own frames must not count against the program's recursion limit.
    sys.setrecursionlimit(sys.getrecursionlimit() + 3)
    try:
        exec(code, program.__dict__)  # noqa: S102
    except SystemExit:
        raise
    except BaseException as error:  # noqa: BLE001
        crash(error)


main()
