"""Compiles a Python submission, reporting a syntax error as a compiler would.

Arguments: the launcher, the entry module, then the other modules.
"""

import marshal
import py_compile
import sys


def compile_module(path: str) -> bytes:
    with open(path, "rb") as source:
        try:
            return marshal.dumps(compile(source.read(), path, "exec", dont_inherit=True))
        except SyntaxError as error:
            where = f"{path}:{error.lineno or 1}"
            sys.exit(f"{where}: error: {type(error).__name__}: {error.msg}\n{error.text or ''}")
        except (ValueError, RecursionError, MemoryError) as error:
            sys.exit(f"{path}:1: error: {type(error).__name__}: {error}")


def main() -> None:
    launcher, entry, *modules = sys.argv[1:]
    py_compile.compile(launcher, launcher + "c", doraise=True)
    with open(entry + ".code", "wb") as compiled:
        compiled.write(compile_module(entry))
    for module in modules:
        compile_module(module)
        py_compile.compile(module, invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)


main()
