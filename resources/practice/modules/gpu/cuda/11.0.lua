whatis("CUDA 11.0 (simulated)")
setenv("CUDA_VERSION", "11.0")
