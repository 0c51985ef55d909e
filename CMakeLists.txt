cmake_minimum_required(VERSION 3.25)
project(Sidequest VERSION 0.2.0 LANGUAGES CXX)

option(SIDEQUEST_TESTS "Build the tests and benchmarks" ON)
option(SIDEQUEST_PCH "Precompile the Qt headers" ON)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_AUTOMOC ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)

# Programs share precompiled headers with libraries, so they too take -fPIC, not -fPIE.
add_compile_options(-fPIC -Wall -Wextra -Wno-missing-field-initializers)
add_compile_definitions(SIDEQUEST_VERSION="${PROJECT_VERSION}" QT_NO_FOREACH _REENTRANT)

find_program(CCACHE ccache)
if(CCACHE)
    # Without these, nothing that uses a precompiled header is cached.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
        CCACHE_DEPEND=1 ${CCACHE})
endif()

find_program(MOLD mold)
if(MOLD)
    add_link_options(-fuse-ld=mold)
endif()

include(GNUInstallDirs)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core DBus Network Sql Svg Widgets)
find_package(Qt6Keychain REQUIRED)
find_package(KF6SyntaxHighlighting QUIET)
find_package(CLI11 REQUIRED)
find_package(simdjson REQUIRED)
find_package(tomlplusplus REQUIRED)
find_library(RE2 re2 REQUIRED) # pkg-config takes a minute over its Abseil dependencies.
find_package(PkgConfig REQUIRED)
pkg_check_modules(vterm REQUIRED IMPORTED_TARGET vterm)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

include(cmake/Targets.cmake)

add_subdirectory(src)
add_subdirectory(resources)
add_subdirectory(translations)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)

if(SIDEQUEST_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
