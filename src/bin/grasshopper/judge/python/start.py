"""Runs copies of a solution and its modules, as if they were the user's own files.

The arguments are the solution's full path, the folder that holds its modules, and the
folder of copies. Each copy has its module's name, and the solution's is `__main__`.
"""

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType

_, SOLUTION, FOLDER, COPIES = sys.argv
COPIED = os.listdir(COPIES)


class CopyLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        with open(os.path.join(COPIES, fullname), "rb") as copy:
            return compile(copy.read(), self.path, "exec")


class CopyFinder:
    def find_spec(
        self, name: str, _path: object, _target: object = None
    ) -> "ModuleSpec | None":
        if name not in COPIED:
            return None
        path = os.path.join(FOLDER, name + ".py")
        spec = ModuleSpec(name, CopyLoader(name, path), origin=path)
        spec.has_location = True
        return spec


def main() -> None:
    sys.argv[:] = [SOLUTION]
    sys.path.insert(0, FOLDER)
    sys.meta_path.insert(sys.meta_path.index(PathFinder), CopyFinder())
    # A module of its own, so that our imports cannot make up for one that it forgot.
    solution = ModuleType("__main__")
    solution.__file__ = SOLUTION
    solution.__dict__["__builtins__"] = sys.modules["builtins"]
    sys.modules["__main__"] = solution
    try:
        code = CopyLoader("__main__", SOLUTION).get_code("__main__")
        exec(code, solution.__dict__)  # noqa: S102
    except Exception as error:  # noqa: BLE001
        # The traceback begins with our own calls, which would only puzzle its reader.
        trace = error.__traceback__
        while trace and trace.tb_frame.f_globals is globals():
            trace = trace.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        sys.exit(1)


main()
