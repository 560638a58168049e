whatis("cuBLAS 10.0 (simulated)")
