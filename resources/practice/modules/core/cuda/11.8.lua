whatis("CUDA 11.8 (simulated)")
setenv("CUDA_VERSION", "11.8")
