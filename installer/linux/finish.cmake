# CPack runs this on the staged files of each package, just before it packs them.
set(stage ${CPACK_TEMPORARY_DIRECTORY})
if(CPACK_GENERATOR STREQUAL DEB)
  set(command debianise.sh ${stage}/usr ${CPACK_PACKAGE_VERSION} ${CPACK_DEBIAN_PACKAGE_MAINTAINER})
else()
  set(command bundle.sh ${stage} ${CPACK_FRAMEPEAK_QT_PLUGINS})
endif()
execute_process(COMMAND bash ${command} WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR} COMMAND_ERROR_IS_FATAL ANY)
