#pragma once

// Stands for the headers of the tensor-layout API, of `Hccl` and of the AI CPU, which ascsim leaves out. A source may
// include them. If it uses what they declare, the build says so at that line.
