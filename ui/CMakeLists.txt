sidequest_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(sq_ui STATIC ${sources})
target_include_directories(sq_ui PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(sq_ui PUBLIC sq_desk sq_terminal Qt6::Widgets Qt6::DBus PRIVATE Qt6::Svg)
sidequest_reuse_pch(sq_ui widgets)

if(TARGET KF6::SyntaxHighlighting)
    target_link_libraries(sq_ui PRIVATE KF6::SyntaxHighlighting)
    set_source_files_properties(document/highlight.cpp PROPERTIES
        COMPILE_DEFINITIONS SIDEQUEST_KF6 SKIP_PRECOMPILE_HEADERS ON)
endif()

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(sq_ui icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${icons})
