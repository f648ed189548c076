# Builds the library with cargo, and offers it as forecase::static and forecase::shared:
#
#     add_subdirectory(forecase/bindings/c forecase)
#     target_link_libraries(game PRIVATE forecase::static)
cmake_minimum_required(VERSION 3.21)
project(forecase LANGUAGES C)

set(FORECASE_LIBRARY_DIR "" CACHE PATH "Where the libraries already are; if empty, cargo builds them")
option(FORECASE_TESTS "Build the tests" OFF)

if(FORECASE_LIBRARY_DIR)
    set(directory "${FORECASE_LIBRARY_DIR}")
else()
    set(directory "${CMAKE_CURRENT_BINARY_DIR}/cargo/release")
endif()
set(static "${directory}/${CMAKE_STATIC_LIBRARY_PREFIX}forecase_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(shared "${directory}/${CMAKE_SHARED_LIBRARY_PREFIX}forecase_c${CMAKE_SHARED_LIBRARY_SUFFIX}")

add_library(forecase::static STATIC IMPORTED GLOBAL)
add_library(forecase::shared SHARED IMPORTED GLOBAL)
set_target_properties(forecase::static PROPERTIES IMPORTED_LOCATION "${static}")
set_target_properties(forecase::shared PROPERTIES
    IMPORTED_LOCATION "${shared}" IMPORTED_IMPLIB "${shared}.lib" IMPORTED_NO_SONAME ON)
target_include_directories(forecase::static INTERFACE include)
target_include_directories(forecase::shared INTERFACE include)

# What Rust's standard library needs from the system.
if(WIN32)
    target_link_libraries(forecase::static INTERFACE ntdll userenv ws2_32 dbghelp bcrypt)
else()
    find_package(Threads REQUIRED)
    target_link_libraries(forecase::static INTERFACE ${CMAKE_THREAD_LIBS_INIT} ${CMAKE_DL_LIBS} m)
endif()

if(NOT FORECASE_LIBRARY_DIR)
    find_program(CARGO cargo REQUIRED)
    add_custom_target(forecase_cargo
        COMMAND "${CARGO}" build --release --locked -p forecase-c --target-dir "${CMAKE_CURRENT_BINARY_DIR}/cargo"
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        BYPRODUCTS "${static}" "${shared}"
        USES_TERMINAL)
    add_dependencies(forecase::static forecase_cargo)
    add_dependencies(forecase::shared forecase_cargo)
endif()

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_C_STANDARD 11)
    add_executable(turret example/turret.c)
    target_link_libraries(turret PRIVATE forecase::static)
endif()

if(FORECASE_TESTS)
    add_executable(replay tests/replay.c)
    add_executable(arguments tests/arguments.c)
    add_executable(jobs ../timing/jobs.c)
    target_include_directories(jobs PRIVATE tests)
    target_link_libraries(jobs PRIVATE forecase::shared)
    target_link_libraries(replay PRIVATE forecase::shared)
    target_link_libraries(arguments PRIVATE forecase::shared m)
endif()
