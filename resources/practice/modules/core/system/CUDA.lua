whatis("CUDA (simulated)")
setenv("CUDA_VERSION", "12.4")
prepend_path("PATH", pathJoin(os.getenv("PRACTICE_CLUSTER"), "software/cuda"))
