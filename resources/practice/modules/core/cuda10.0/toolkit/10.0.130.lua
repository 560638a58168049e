whatis("CUDA 10.0 (simulated)")
setenv("CUDA_VERSION", "10.0")
