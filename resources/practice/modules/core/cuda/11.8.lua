whatis("CUDA 11.8 (simulated)")
setenv("CUDA_VERSION", "11.8")
prepend_path("PATH", pathJoin(os.getenv("PRACTICE_CLUSTER"), "software/cuda"))
