if(TARGET framepeak_backends AND TARGET framepeak_pipeline)
  add_subdirectory(cli)
endif()
