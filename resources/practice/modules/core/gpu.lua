whatis("Reveals the software built for GPU nodes")
prepend_path("MODULEPATH", pathJoin(os.getenv("PRACTICE_CLUSTER"), "modules/gpu"))
