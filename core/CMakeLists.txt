find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
add_library(ettin SHARED ${sources})
add_library(ettin::core ALIAS ettin)
target_include_directories(ettin PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(ettin PUBLIC c_std_11)
target_link_libraries(ettin PRIVATE Threads::Threads ${CMAKE_DL_LIBS} m)
if(MINGW)
    target_link_options(ettin PRIVATE -static) # so that it needs none of the compiler's DLLs
endif()

# The library's file is named for the ABI that abi.h states.
file(STRINGS include/ettin/abi.h abi_lines REGEX "^#define ETTIN_ABI_M(AJ|IN)OR")
string(REGEX MATCH "MAJOR ([0-9]+).*MINOR ([0-9]+)" abi "${abi_lines}")
set_target_properties(ettin PROPERTIES
    EXPORT_NAME core SOVERSION ${CMAKE_MATCH_1} VERSION ${CMAKE_MATCH_1}.${CMAKE_MATCH_2})

function(ettin_compile_as_core target)
    target_include_directories(${target} PRIVATE include src)
    target_compile_definitions(${target} PRIVATE
        ETTIN_BUILDING_CORE ETTIN_VERSION_TEXT="${PROJECT_VERSION}")
    # Without fused multiply-adds, every instruction set rounds alike and fills the same queue.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno)
endfunction()
ettin_compile_as_core(ettin)

# Each *_kernel.c is compiled once more, for AVX2, and chosen at run time.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(ettin PRIVATE -mprfchw) # or a prefetch to write is one to read
    list(FILTER sources INCLUDE REGEX "_kernel\\.c$")
    add_library(ettin_avx2 OBJECT ${sources})
    ettin_compile_as_core(ettin_avx2)
    target_compile_options(ettin_avx2 PRIVATE -mavx2 -mbmi -mbmi2 -mpopcnt)
    # On Windows gcc cannot align the stack to 32 bytes, yet spills as if it had (its bug 54412).
    if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
        target_compile_options(ettin_avx2 PRIVATE -Wa,-muse-unaligned-vector-move)
    endif()
    target_compile_definitions(ettin_avx2 PRIVATE ETTIN_HAS_AVX2_KERNELS ETTIN_COMPILING_AVX2)
    target_compile_definitions(ettin PRIVATE ETTIN_HAS_AVX2_KERNELS)
    target_sources(ettin PRIVATE $<TARGET_OBJECTS:ettin_avx2>)
endif()

if(ETTIN_INSTALL AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_subdirectory(retired)
endif()
