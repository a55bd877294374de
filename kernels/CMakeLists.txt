# Embeds the kernel sources as text, so that the programs need no files beside them. Editing one configures again.
set(files job.h method.cl threshold.cl profile.cl eight.cl marks.cl measures.cl
  variants/plain.cl variants/vector.cl variants/local.cl variants/image.cl variants/tile.cl variants/streak.cl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})

set(entries "")
foreach(file IN LISTS files)
  file(READ ${file} text)
  string(APPEND entries "{\"${file}\", R\"kernel(${text})kernel\"},\n")
endforeach()
file(CONFIGURE OUTPUT kernel_files.inc CONTENT "@entries@" @ONLY)

add_library(framepeak_kernels INTERFACE)
target_include_directories(framepeak_kernels INTERFACE ${CMAKE_CURRENT_BINARY_DIR})
