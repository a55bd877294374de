# Embeds the kernel sources as text, so that the programs need no files beside them. Editing one configures again.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cl *.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})

set(entries "")
foreach(file IN LISTS files)
  file(READ ${file} text)
  string(APPEND entries "{\"${file}\", R\"kernel(${text})kernel\"},\n")
endforeach()
file(CONFIGURE OUTPUT kernel_files.inc CONTENT "@entries@" @ONLY)

add_library(framepeak_kernels INTERFACE)
target_include_directories(framepeak_kernels INTERFACE ${CMAKE_CURRENT_BINARY_DIR})
