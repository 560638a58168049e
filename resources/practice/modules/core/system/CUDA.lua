whatis("CUDA (simulated)")
setenv("CUDA_VERSION", "12.4")
