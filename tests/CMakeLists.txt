find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
# As in cmake/Targets.cmake, for the sake of the shared precompiled headers.
set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS "")

add_executable(scripted-agent scriptedagent/main.cpp support/sessionwriter.cpp)
target_include_directories(scripted-agent PRIVATE .)
target_link_libraries(scripted-agent PRIVATE sq_base)
sidequest_reuse_pch(scripted-agent core)

add_library(faults MODULE faults/faults.cpp)
set_target_properties(faults PROPERTIES AUTOMOC OFF LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
target_compile_options(faults PRIVATE -fno-sanitize=all)

# The command line with one more migration, as a later release will have.
file(GLOB migrations ${PROJECT_SOURCE_DIR}/resources/sql/*.sql)
list(LENGTH migrations newest)
math(EXPR next "${newest} + 1")
set_source_files_properties(faults/nextrelease.sql PROPERTIES QT_RESOURCE_ALIAS ${next}.sql)
add_executable(next-release $<TARGET_OBJECTS:sidequest-cli>)
set_target_properties(next-release PROPERTIES AUTOMOC OFF)
qt_add_resources(next-release nextrelease PREFIX /sql FILES faults/nextrelease.sql)
target_link_libraries(next-release PRIVATE sq_desk)

sidequest_sources(sources support)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC sq_desk Qt6::Sql Qt6::Network Qt6::Test)
set_source_files_properties(support/paths.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_DEFINITIONS "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\"")
sidequest_reuse_pch(test_support core)
add_dependencies(test_support sidequest-cli scripted-agent faults next-release)

# One program for each tst_*.cpp, run through WRAPPER if that is given.
function(sidequest_tests folder)
    cmake_parse_arguments(arg "" "PCH;WRAPPER" "LINK" ${ARGN})
    file(GLOB files CONFIGURE_DEPENDS ${folder}/tst_*.cpp)
    foreach(file ${files})
        cmake_path(GET file STEM name)
        add_executable(${name} ${file})
        target_link_libraries(${name} PRIVATE test_support ${arg_LINK})
        sidequest_reuse_pch(${name} ${arg_PCH})
        add_test(NAME ${name} COMMAND ${arg_WRAPPER} $<TARGET_FILE:${name}>)
        set_tests_properties(${name} PROPERTIES LABELS ${folder} TIMEOUT 900 SKIP_RETURN_CODE 77
            ENVIRONMENT "QT_QPA_PLATFORM=offscreen;LC_ALL=C.UTF-8;QTEST_FUNCTION_TIMEOUT=800000")
    endforeach()
endfunction()

sidequest_tests(unit PCH core LINK simdjson::simdjson rapidcheck)
sidequest_tests(live PCH core LINK Qt6::DBus)
sidequest_tests(gui PCH widgets LINK sq_ui)
sidequest_tests(agents PCH core WRAPPER ${CMAKE_CURRENT_SOURCE_DIR}/agents/isolated.sh)

sidequest_tests(agentsgui PCH widgets LINK sq_ui WRAPPER ${CMAKE_CURRENT_SOURCE_DIR}/agents/isolated.sh)
# The longest start first, so that the others run beside them.
set_tests_properties(tst_realdelivery tst_cuts tst_faults tst_seats tst_readers PROPERTIES COST 1000)
set_tests_properties(tst_realdelivery PROPERTIES TIMEOUT 2400)

# Tools that CTest does not run.
foreach(tool bench screenshots)
    sidequest_sources(sources ${tool})
    add_executable(sidequest-${tool} ${sources})
    target_link_libraries(sidequest-${tool} PRIVATE test_support sq_ui)
    sidequest_reuse_pch(sidequest-${tool} widgets)
endforeach()

# Always compiled, so that it cannot rot; linked only by tests/fuzz/run.sh.
add_library(fuzz_entry OBJECT fuzz/fuzz.cpp)
target_link_libraries(fuzz_entry PUBLIC sq_agents)
sidequest_reuse_pch(fuzz_entry core)
if(SIDEQUEST_FUZZ)
    add_executable(sidequest-fuzz)
    target_link_libraries(sidequest-fuzz PRIVATE fuzz_entry -fsanitize=fuzzer)
endif()
