# Compiled in: the migrations, the index's tables, tmux's settings and the sample session.
file(GLOB_RECURSE files CONFIGURE_DEPENDS sql/* index/* sample/* tmux.conf)
qt_add_resources(sq_store data PREFIX / BASE ${CMAKE_CURRENT_SOURCE_DIR} FILES ${files})
qt_add_resources(sq_agents bridge PREFIX / BASE ${CMAKE_CURRENT_SOURCE_DIR} FILES bridge.mjs)
