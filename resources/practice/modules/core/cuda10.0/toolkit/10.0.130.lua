whatis("CUDA 10.0 (simulated)")
setenv("CUDA_VERSION", "10.0")
prepend_path("PATH", pathJoin(os.getenv("PRACTICE_CLUSTER"), "software/cuda"))
