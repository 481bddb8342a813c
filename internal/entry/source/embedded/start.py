"""Usage: python -S start.py compile|run MAIN, where MAIN is relative to this file.

A program runs as under plain python, with three differences. Its compiled form
is reused. It can import from the folders above it, as it can in an editor. And
the site module, which can take longer than a whole game, sets up the installed
libraries only when the program imports something that is not found without them.
"""
import sys

del sys.path[0]  # or a file of the student's could stand in for a module that this one needs
import os
import site


class InstalledLibraries:
    """The last finder that an import tries."""

    @classmethod
    def find_spec(cls, name, path=None, target=None):
        # The standard library itself probes for modules of other systems, and for Jython's org.
        if path is not None or name == "org" or name in getattr(sys, "stdlib_module_names", ()):
            return None
        sys.meta_path.remove(cls)
        site.main()
        from importlib.util import find_spec
        return find_spec(name)


def compile_all(home, main):
    import compileall
    import traceback
    with open(main, "rb") as source:
        try:
            compile(source.read(), main, "exec")
        except (SyntaxError, ValueError) as error:
            traceback.print_exception(type(error), error, None)
            sys.exit("This is Python %d.%d." % sys.version_info[:2])
    # An error in another file matters only if that file is imported.
    for folder, folders, _ in os.walk(home):
        folders[:] = [name for name in folders if name not in ("site-packages", "__pycache__")]
        compileall.compile_dir(folder, maxlevels=0, quiet=2)


def show_without_launcher(kind, error, trace):
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


def run(home, folders, main):
    if sys.version_info >= (3, 14):
        # Without this name, multiprocessing starts its workers in a way that needs no socket.
        import _socket
        vars(_socket).pop("SCM_RIGHTS", None)
    site.setquit()
    site.sethelper()
    sys.meta_path.append(InstalledLibraries)
    sys.argv[:] = [main]
    sys.path.insert(0, os.path.dirname(main))
    sys.path += [os.path.join(home, *folders[:depth]) for depth in reversed(range(len(folders)))]
    sys.excepthook = show_without_launcher
    module = type(sys)("__main__")
    module.__file__ = main
    module.__package__ = ".".join(folders) or None
    module.__builtins__ = __builtins__
    module.__loader__ = type(__loader__)("__main__", main)
    sys.modules["__launcher__"], sys.modules["__main__"] = sys.modules["__main__"], module
    exec(module.__loader__.get_code("__main__"), vars(module))


def start(action, name):
    home = os.path.dirname(os.path.abspath(__file__))
    parts = name.split("/")
    main = os.path.join(home, *parts)
    if action == "compile":
        compile_all(home, main)
    else:
        run(home, parts[:-1], main)


start(*sys.argv[1:])
