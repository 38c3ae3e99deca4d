cmake_minimum_required(VERSION 3.25)
project(example LANGUAGES CXX)

find_package(bot24 0.1 REQUIRED)
add_executable(example main.cpp)
target_link_libraries(example PRIVATE bot24::solver)
