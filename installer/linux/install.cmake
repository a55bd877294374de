set(here ${CMAKE_CURRENT_LIST_DIR})
set(made ${CMAKE_CURRENT_BINARY_DIR})
set(data ${CMAKE_INSTALL_DATADIR})

foreach(program IN LISTS programs)
  configure_file(${here}/${program}.1.in ${program}.1 @ONLY)
  install(FILES ${made}/${program}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endforeach()

if(TARGET framepeak)
  set(icons ${PROJECT_SOURCE_DIR}/resources/icons)
  install(FILES ${icons}/framepeak.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
  install(FILES ${icons}/framepeak.png DESTINATION ${data}/icons/hicolor/256x256/apps)
  install(FILES ${here}/framepeak.desktop DESTINATION ${data}/applications)
  install(FILES ${here}/org.framepeak.Framepeak.metainfo.xml DESTINATION ${data}/metainfo)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME framepeak-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PRE_BUILD_SCRIPTS ${here}/finish.cmake)
set(CPACK_FRAMEPEAK_QT_PLUGINS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS})

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
# Debian requires an address; this reserved domain says that there is none.
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "${CPACK_PACKAGE_VENDOR} <authors@framepeak.invalid>")
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(CMAKE_SYSROOT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS
    ${CMAKE_SYSROOT}/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE} ${CMAKE_SYSROOT}/lib/${CMAKE_LIBRARY_ARCHITECTURE} ${CMAKE_SYSROOT}/lib)
endif()
# Figures are drawn with Qt's offscreen plugin, and need some font.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core | fonts-liberation")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Framepeak subtracts each frame of a TIFF movie from the one before and finds
the local maxima, on an OpenCL device or on the processor. It has a window and
a command line, and gives the same result on every device.")
