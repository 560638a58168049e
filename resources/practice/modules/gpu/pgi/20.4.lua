whatis("PGI compilers (simulated)")
prepend_path("PATH", pathJoin(os.getenv("PRACTICE_CLUSTER"), "software/pgi"))
