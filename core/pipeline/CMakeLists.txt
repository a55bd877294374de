add_library(framepeak_pipeline STATIC
  check.cpp delivery.cpp device_choice.cpp engine.cpp feeds.cpp preview.cpp race.cpp race_report.cpp standard_data.cpp)
target_link_libraries(framepeak_pipeline PUBLIC framepeak_compute)

add_library(framepeak_export STATIC
  export.cpp export_job.cpp export_movie.cpp export_record.cpp shard.cpp shard_merge.cpp shard_record.cpp)
target_link_libraries(framepeak_export PUBLIC framepeak_export_io framepeak_io framepeak_pipeline)
