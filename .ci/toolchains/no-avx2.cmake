# The usual x86-64 build, with tests on an emulated processor that stops at any AVX instruction.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER gcc)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-x86_64 -cpu core2duo)
