# Fails the build if a file includes a layer that it may not, or if two classes share a name.
# Usage: cmake -DROOT=<source folder> -P layers.cmake
cmake_minimum_required(VERSION 3.25)

# Folders on one line stand side by side. Each may include itself and the lines below it.
set(ranks
  "app"
  "ui"
  "core/diagnostics core/output"
  "core/engine"
  "core/backends core/input"
  "core/method core/analysis"
  "core/model"
  "core/base")
# These are reached through the Backend and Reader interfaces. Only app/ wires the backends in.
set(hidden "^core/(backends/(cpu|opencl)|input/(tiff|samples))/")

function(check_includes file text layer allowed)
  string(REGEX MATCHALL "#include [\"<](app|ui|core|tests|\\.\\.)/[^\">]+" includes "${text}")
  list(TRANSFORM includes REPLACE "#include ." "")
  list(JOIN allowed "|" pattern)
  foreach(header IN LISTS includes)
    string(REGEX MATCH "${hidden}" home "${header}")
    if(NOT header MATCHES "^(${pattern})/" OR NOT (file MATCHES "^${home}" OR (layer STREQUAL "app" AND home MATCHES "backends")))
      message(SEND_ERROR "${file} may not include ${header}. See the layers in docs/architecture.md.")
    endif()
  endforeach()
endfunction()

# Two classes of one name break the one-definition rule: the linker silently keeps one of each member function.
function(check_class_names file text)
  string(REGEX MATCHALL "\n(class|struct|enum class|enum) [A-Za-z0-9]+( final)?( :[^{;]*)? {" heads "${text}")
  list(TRANSFORM heads REPLACE "\n(class|struct|enum class|enum) ([A-Za-z0-9]+).*" "\\2")
  foreach(name IN LISTS heads)
    get_property(other GLOBAL PROPERTY home_of_${name})
    if(other AND NOT other STREQUAL file)
      message(SEND_ERROR "${name} is defined in both ${other} and ${file}. Give each its own name.")
    endif()
    set_property(GLOBAL PROPERTY home_of_${name} ${file})
  endforeach()
endfunction()

list(REVERSE ranks)
set(below kernels)
foreach(rank IN LISTS ranks)
  separate_arguments(layers UNIX_COMMAND "${rank}")
  foreach(layer IN LISTS layers)
    file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/${layer}/*.h ${ROOT}/${layer}/*.cpp)
    foreach(file IN LISTS files)
      file(READ ${ROOT}/${file} text)
      check_includes(${file} "${text}" ${layer} "${below};${layer}")
      # What stands in an unnamed namespace is private to its file.
      string(REGEX REPLACE "\nnamespace {\n.*\n}  // namespace\n" "\n" text "${text}")
      check_class_names(${file} "${text}")
    endforeach()
  endforeach()
  list(APPEND below ${layers})
endforeach()
