"""Operator projects: host code with an `OpDef` and a tiling function, and a kernel. `docs/operators.md` describes them.

layouts   finds the sources in a project's folder, and gives a Project
host      builds and loads the host code
kernel    builds one variant of the kernel, with `scan` and `template`
operator  what `ascsim.load_operator` returns
package   what `ascsim build` writes, with `aclnn`; `server` builds its code on demand, from a `snapshot`
"""
