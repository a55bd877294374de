# Everything lies in one folder, where Windows looks first for a program's DLLs.
set(here ${CMAKE_CURRENT_LIST_DIR})
set(icon ${CMAKE_CURRENT_BINARY_DIR}/framepeak.ico)
set(prefix $ENV{FRAMEPEAK_WINDOWS_PREFIX})

execute_process(COMMAND convert ${PROJECT_SOURCE_DIR}/resources/icons/framepeak.png
                        -define icon:auto-resize=256,48,32,16 ${icon} COMMAND_ERROR_IS_FATAL ANY)
foreach(program IN LISTS programs)
  configure_file(${here}/program.rc.in ${program}.rc @ONLY)
  target_sources(${program} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${program}.rc ${here}/late_opencl.cpp)
endforeach()

install(TARGETS ${programs} DESTINATION .)
install(IMPORTED_RUNTIME_ARTIFACTS Qt6::Core RUNTIME DESTINATION .)
install(FILES ${prefix}/bin/libtiff.dll DESTINATION .)
if(TARGET framepeak)
  install(TARGETS framepeak-figures DESTINATION .)
  install(IMPORTED_RUNTIME_ARTIFACTS Qt6::Gui Qt6::Widgets RUNTIME DESTINATION .)
  install(FILES $<TARGET_FILE:Qt6::QWindowsIntegrationPlugin> DESTINATION platforms)
  install(FILES $<TARGET_FILE:Qt6::QWindowsVistaStylePlugin> DESTINATION styles)
endif()
foreach(runtime libgcc_s_seh-1.dll libstdc++-6.dll libwinpthread-1.dll)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${runtime}
                  OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE)
  # Debian ships these with 25 MB of debugging data.
  execute_process(COMMAND ${CMAKE_STRIP} -o ${CMAKE_CURRENT_BINARY_DIR}/${runtime} ${path} COMMAND_ERROR_IS_FATAL ANY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${runtime} DESTINATION .)
endforeach()

install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION . RENAME LICENSE.txt)
install(DIRECTORY ${prefix}/licences DESTINATION .)
install(DIRECTORY /usr/share/common-licenses DESTINATION licences REGEX "/(GFDL|GPL|LGPL)$" EXCLUDE) # links
install(FILES ${here}/../THIRD-PARTY.txt DESTINATION licences)
foreach(package gcc-mingw-w64-base mingw-w64-common libz-mingw-w64 libcli11-dev opencl-c-headers opencl-clhpp-headers
                libkissfft-dev nsis-common)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION licences RENAME ${package}.txt)
endforeach()

set(CPACK_GENERATOR NSIS ZIP)
set(CPACK_PACKAGE_FILE_NAME framepeak-${PROJECT_VERSION}-windows-x86_64)
set(CPACK_NSIS_MUI_ICON ${icon})
# CPack's own installer script demands an administrator. It takes NSIS.template.in from here instead.
set(CPACK_MODULE_PATH ${here})
