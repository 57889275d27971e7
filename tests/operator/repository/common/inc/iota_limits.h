#pragma once

constexpr int kLongestIota = 1000;
