// Catch2 2 has its main function compiled here, once. Catch2 3 ships its own.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
