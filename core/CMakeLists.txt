# Dependencies run one way: pipeline -> io, compute -> model. Only app/ names cpu and opencl.
add_subdirectory(model)
add_subdirectory(io/samples)
add_subdirectory(io)
add_subdirectory(io/export)
add_subdirectory(compute)
add_subdirectory(cpu)
add_subdirectory(opencl)
add_subdirectory(pipeline)
