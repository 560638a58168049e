whatis("CUDA 12.4 (simulated)")
setenv("CUDA_VERSION", "12.4")
