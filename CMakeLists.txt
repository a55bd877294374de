cmake_minimum_required(VERSION 3.25)
project(Framepeak VERSION 1.2.0 DESCRIPTION "Finds the local maxima of frame differences in TIFF movies" LANGUAGES CXX)

option(FRAMEPEAK_WINDOW "Build the window as well as the command line" ON)
option(FRAMEPEAK_TESTS "Build the tests and benchmarks" ON)
option(FRAMEPEAK_WERROR "Treat compiler warnings as errors" OFF)
option(FRAMEPEAK_QT_BRIDGE "Let a build with libc++ use a Qt that is built on libstdc++, for testing" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${FRAMEPEAK_WERROR})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER "")
endif()

# A fused multiply-add rounds once where other devices round twice, so results would differ.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)

# The shared precompiled headers need one setting in all targets. On x86-64, Qt sees to that.
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options(-fPIC)
endif()

# Before version 20, libc++ keeps std::jthread and std::stop_token behind a flag.
include(CheckCXXSourceCompiles)
check_cxx_source_compiles("#include <thread>\nint main() { return sizeof(std::jthread); }" FRAMEPEAK_HAS_JTHREAD)
if(NOT FRAMEPEAK_HAS_JTHREAD)
  add_compile_options(-fexperimental-library)
  add_link_options(-fexperimental-library)
endif()

find_package(Threads REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core)

# Reading these takes half of most files' compile time, so that is done once.
set(FRAMEPEAK_COMMON_HEADERS
  <QDir> <QJsonArray> <QJsonDocument> <QJsonObject> <QRegularExpression> <QSet> <QStringList>
  <algorithm> <chrono> <cmath> <condition_variable> <functional> <future> <map> <memory> <optional> <span> <thread>)

# framepeak_library(NAME FOLDERS folder... [EXCEPT folder...]) builds framepeak_NAME from all sources in the folders,
# so that a new file needs no line here.
function(framepeak_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;EXCEPT")
  add_library(framepeak_${name} STATIC)
  foreach(folder IN LISTS arg_FOLDERS)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp ${folder}/*.h)
    foreach(left_out IN LISTS arg_EXCEPT)
      list(FILTER files EXCLUDE REGEX "^(\\./)?${left_out}/")
    endforeach()
    target_sources(framepeak_${name} PRIVATE ${files})
  endforeach()
  if(name STREQUAL base)
    target_precompile_headers(framepeak_base PRIVATE ${FRAMEPEAK_COMMON_HEADERS})
  elseif(name STREQUAL ui)
    target_precompile_headers(framepeak_ui PRIVATE ${FRAMEPEAK_COMMON_HEADERS} <QAbstractItemView> <QApplication>
      <QBoxLayout> <QComboBox> <QDialog> <QKeyEvent> <QLabel> <QMenu> <QPainter> <QPushButton>)
  else()
    target_precompile_headers(framepeak_${name} REUSE_FROM framepeak_base)
  endif()
endfunction()

add_custom_target(framepeak_layers COMMENT "Checking the layers"
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${PROJECT_SOURCE_DIR}/core/layers.cmake)

add_subdirectory(kernels)
add_subdirectory(core)
if(FRAMEPEAK_WINDOW)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)
  add_subdirectory(ui)
endif()
add_subdirectory(app)
add_subdirectory(installer)
if(FRAMEPEAK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
