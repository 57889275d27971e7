#error the CMake file gives this one only to the 950
