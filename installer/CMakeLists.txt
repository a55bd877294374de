# What `cmake --install` and CPack put on a user's machine. The programs stay side by side, because the window
# has framepeak-cli probe the devices.
set(programs framepeak-cli)
if(TARGET framepeak)
  list(APPEND programs framepeak)
endif()

set(CPACK_PACKAGE_NAME framepeak)
set(CPACK_PACKAGE_VENDOR "The Framepeak authors")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/cpack)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

if(WIN32)
  include(windows/install.cmake)
else()
  include(GNUInstallDirs)
  install(TARGETS ${programs})
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/framepeak RENAME copyright)
  if(TARGET framepeak)
    install(TARGETS framepeak-figures DESTINATION lib/framepeak) # framepeak-cli looks there, in ../lib from itself.
  endif()
endif()
if(LINUX)
  include(linux/install.cmake)
endif()
include(CPack)
