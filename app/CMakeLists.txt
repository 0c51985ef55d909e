sidequest_sources(sources cli)
add_executable(sidequest-cli ${sources})
target_include_directories(sidequest-cli PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(sidequest-cli PRIVATE sq_desk CLI11::CLI11)
sidequest_reuse_pch(sidequest-cli core)

add_executable(sidequest window/main.cpp)
target_link_libraries(sidequest PRIVATE sq_ui)
sidequest_reuse_pch(sidequest widgets)
# The window's hooks and watcher are the command line's.
add_dependencies(sidequest sidequest-cli)
