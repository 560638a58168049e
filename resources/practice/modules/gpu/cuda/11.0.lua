whatis("CUDA 11.0 (simulated)")
setenv("CUDA_VERSION", "11.0")
prepend_path("PATH", pathJoin(os.getenv("PRACTICE_CLUSTER"), "software/cuda"))
