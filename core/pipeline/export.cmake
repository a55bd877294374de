set(export_sources export.cpp export_job.cpp export_movie.cpp export_record.cpp shard.cpp shard_merge.cpp shard_record.cpp)
list(TRANSFORM export_sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
add_library(framepeak_export STATIC ${export_sources})
target_link_libraries(framepeak_export PUBLIC framepeak_export_io framepeak_io framepeak_pipeline)
