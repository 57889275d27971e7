from ascendc.cases import A2, A950, Case, In, Out, f32, i64, ramp, table

X = ramp(512)
QUEUE = "TPipe pipe; TQue<TPosition::VECIN, 1> queue; pipe.InitBuffer(queue, 2, 64); "
TWO_HELD = QUEUE + "[[maybe_unused]] auto a = queue.AllocTensor<float>(), b = queue.AllocTensor<float>(); "
SHARED = """
    template <class Tensor>
    int64_t offset(const Tensor& tensor) {
      return tensor.GetPhyAddr() - LocalTensor<char>(TPosition::VECCALC, 0, 0).GetPhyAddr();
    }
    inline void report(GlobalTensor<int64_t> y, std::initializer_list<int64_t> values) {
      for (int index = 0; const int64_t value : values) y.SetValue(index++, value);
    }"""


def reports(name, body, expected, **options):
    return Case(name, body, y=Out(i64(expected), "GM"), **options)


def misuse(name, body, pattern, **options):
    return Case(name, body, fault=("queue-misuse", pattern), **options)


test_queue = table(
    Case(
        "in_and_out",
        """
         TPipe pipe;
         TQue<TPosition::VECIN, 1> in;
         TQue<TPosition::VECOUT, 1> out;
         pipe.InitBuffer(in, 2, 256);
         pipe.InitBuffer(out, 2, 256);
         for (int at = 0; at < 512; at += 64) {
           auto a = in.AllocTensor<float>();
           DataCopy(a, x[at], 64);
           in.EnQue(a);
           a = in.DeQue<float>();
           auto b = out.AllocTensor<float>();
           Adds(b, a, 1.0F, 64);
           in.FreeTensor(a);
           out.EnQue(b);
           b = out.DeQue<float>();
           DataCopy(y[at], b, 64);
           out.FreeTensor(b);
         }""",
        x=In(X, "GM"),
        y=Out(X + 1, "GM"),
    ),
    Case(
        "bound_with_chosen_positions",
        """
         TPipe pipe;
         TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> queue;
         pipe.InitBuffer(queue, 1, 32);
         auto a = queue.AllocTensor<float>();
         DataCopy(a, x, 8);
         queue.EnQue<TPosition::GM, TPosition::VECIN>(a);
         a = queue.DeQue<TPosition::GM, TPosition::VECIN, float>();
         Adds(a, a, 1.0F, 8);
         queue.EnQue<TPosition::VECOUT, TPosition::GM>(a);
         a = queue.DeQue<TPosition::VECOUT, TPosition::GM, float>();
         DataCopy(y, a, 8);
         queue.FreeTensor(a);""",
        x=In(X, "GM"),
        y=Out(X[:8] + 1, "GM"),
    ),
    Case(
        "in_place",
        """
         TPipe pipe;
         TQueBind<TPosition::VECIN, TPosition::VECOUT, 0> queue;
         pipe.InitBuffer(queue, 1, 32);
         LocalTensor<float> a;
         queue.AllocTensor(a);
         DataCopy(a, x, 8);
         queue.EnQue(a);
         queue.DeQue(a);
         DataCopy(y, a, 8);
         queue.FreeTensor(a);""",
        x=In(X, "GM"),
        y=Out(X[:8], "GM"),
    ),
    Case(
        "tscm",
        """
         TPipe pipe;
         TSCM<TPosition::GM> queue;
         pipe.InitBuffer(queue, 1, 32);
         auto a = queue.AllocTensor<float>();
         DataCopy(a, x, 8);
         drain();
         DataCopy(y, a, 8);
         queue.FreeTensor(a);""",
        x=In(X, "GM"),
        y=Out(X[:8], "GM"),
        cores="cube",
        chips=A2,
    ),
    reports(
        "queries_and_tags",
        TWO_HELD
        + """
            const bool was_vacant = queue.VacantInQue();
            a.SetUserTag(5);
            queue.EnQue(a);
            report(y, {was_vacant, queue.VacantInQue(), queue.HasTensorInQue(), queue.GetTensorCountInQue(),
                       queue.HasIdleBuffer(), queue.DeQue<float>().GetUserTag()});
            queue.FreeTensor(a);
            queue.FreeTensor(b);""",
        [1, 0, 1, 1, 0, 5],
    ),
    reports(
        "free_all_event",
        TWO_HELD
        + """
            queue.FreeTensor(a);
            queue.FreeTensor(b);
            const TEventID before = pipe.FetchEventID(HardEvent::V_MTE2);
            queue.FreeAllEvent();
            report(y, {before, pipe.FetchEventID<HardEvent::V_MTE2>()});""",
        [2, 0],
    ),
    reports(
        "at_given_addresses",
        """
            TPipe pipe;
            TQue<TPosition::VECIN, 1> queue;
            pipe.InitBuffer(queue, Std::make_tuple(1024, 64), Std::make_tuple(256U, 100));
            auto a = queue.AllocTensor<float>(), b = queue.AllocTensor<float>();
            report(y, {offset(a), a.GetSize(), offset(b), b.GetSize()});
            queue.FreeTensor(a);
            queue.FreeTensor(b);""",
        [1024, 16, 256, 32],
    ),
    Case(
        "at_an_address_outside_ub",
        QUEUE + "pipe.InitBuffer(queue, Std::make_tuple(1 << 18, 64));",
        fault="local-overflow",
    ),
    reports(
        "with_a_config",
        "TPipe pipe; TQue<TPosition::VECIN, 1, &kTwo> queue; report(y, {pipe.InitBuffer(queue, 2, 60)});",
        [1],
        declare="constexpr TQueConfig kTwo{.bufferLen = 60, .bufferNumber = 2};",
    ),
    misuse(
        "against_its_config",
        "TPipe pipe; TQue<TPosition::VECIN, 1, &kTwo> queue; pipe.InitBuffer(queue, 1, 64);",
        "TQueConfig",
        declare="constexpr TQueConfig kTwo{.bufferNumber = 2};",
    ),
    misuse("no_buffers", "TQue<TPosition::VECIN, 1> queue; queue.AllocTensor<float>();", "no buffers"),
    misuse("all_in_use", TWO_HELD + "queue.AllocTensor<float>();", "all 2 buffers"),
    misuse("empty", QUEUE + "queue.DeQue<float>();", "is empty"),
    misuse("full", TWO_HELD + "queue.EnQue(a); queue.EnQue(b);", "is full"),
    misuse("freed_twice", TWO_HELD + "queue.FreeTensor(a); queue.FreeTensor(a);", "already freed"),
    misuse(
        "buffer_of_another",
        TWO_HELD + "TQue<TPosition::VECIN, 1> other; pipe.InitBuffer(other, 1, 64); other.EnQue(a);",
        "not a buffer of this queue",
    ),
    Case(
        "freed_through_another",
        TWO_HELD + "TQue<TPosition::VECIN, 1> other; pipe.InitBuffer(other, 1, 64); "
        "other.FreeTensor(a); queue.FreeTensor(b); queue.FreeTensor(queue.AllocTensor<float>());",
        findings=[("queue-misuse", "a buffer of another queue")],
    ),
    Case(
        "dequeued_without_a_dtype",
        QUEUE + "auto a = queue.AllocTensor<float>(); DataCopy(a, x, 8); queue.EnQue(a); queue.DeQue(); "
        "Adds(a, a, 1.0f, 8); drain(); DataCopy(y, a, 8); drain(); queue.FreeTensor(a);",
        x=In(ramp(8), "GM"),
        y=Out(ramp(8) + 1, "GM"),
    ),
    Case("never_freed", TWO_HELD, findings=[("queue-misuse", "2 of this queue's buffers")]),
    declare=SHARED,
)

FILL_UB = "LocalMemAllocator<> ub; auto all = ub.Alloc<float>(%d * 256); Duplicate(all, 1.0F, all.GetSize()); "

test_memory = table(
    reports(
        "buffers_are_adjacent",
        """
            TPipe pipe;
            TBuf<> first, second;
            pipe.InitBuffer(first, 33);
            pipe.InitBuffer(second, 128);
            report(y, {first.Get<float>().GetSize(), offset(second.Get<float>(4)), second.Get<float>(4).GetSize(),
                       offset(second.GetWithOffset<half>(8, 32)), offset(second.AllocTensor<float>()),
                       offset(second.DeQue<float>()), offset(pipe.GetAbsAddr<TPosition::VECCALC, float>(96, 8))});""",
        [16, 64, 4, 96, 64, 64, 96],
    ),
    Case(
        "view_past_a_buffer",
        "TPipe pipe; TBuf<> buffer; pipe.InitBuffer(buffer, 32); buffer.Get<float>(9);",
        findings=["buffer-overrun"],
    ),
    Case(
        "more_than_ub",
        QUEUE + "TBuf<> large; pipe.InitBuffer(large, 256 * 1024);",
        fault=("local-overflow", "2 x 64 bytes"),
    ),
    misuse("more_than_64_buffers", QUEUE + "pipe.InitBuffer(queue, 63, 32);", "65 buffers"),
    reports(
        "every_part_of_the_fixpipe_buffer",
        "TPipe pipe; TBuf<TPosition::C2PIPE2GM> all; report(y, {pipe.InitBuffer(all, 7168)});",
        [1],
        cores="cube",
    ),
    reports(
        "reset",
        """
            TPipe pipe;
            TBuf<> buffer;
            pipe.InitBuffer(buffer, 64);
            pipe.AllocEventID<HardEvent::MTE2_V>();
            SetAtomicAdd<float>();
            pipe.Reset();
            pipe.InitBuffer(buffer, 64);
            report(y, {offset(buffer.Get<float>()), pipe.FetchEventID(HardEvent::MTE2_V)});""",
        [0, 0],
    ),
    reports(
        "destroy_and_init",
        """
            TPipe first;
            first.Destroy();
            TPipe second;
            const bool is_second = GetTPipePtr() == &second;
            second.DestroyWithoutPipeAll();
            first.Init();
            report(y, {is_second, GetTPipePtr() == &first});""",
        [1, 1],
    ),
    Case("two_pipes", "TPipe first; TPipe second;", findings=[("queue-misuse", "another TPipe")]),
    misuse("no_pipe", "GetTPipePtr();", "no TPipe"),
    reports(
        "event_ids",
        """
            TPipe pipe;
            const TEventID first = pipe.AllocEventID<HardEvent::MTE2_V>(),
                second = pipe.AllocEventID<HardEvent::MTE2_V>();
            pipe.ReleaseEventID<HardEvent::MTE2_V>(first);
            report(y, {first, second, pipe.FetchEventID<HardEvent::MTE2_V>()});""",
        [0, 1, 0],
    ),
    reports(
        "cube_keeps_three_event_ids",
        "TPipe pipe; pipe.Reset(); report(y, {pipe.FetchEventID(HardEvent::M_MTE1)});",
        [3],
        cores="cube",
        chips=A2,
    ),
    reports(
        "mutex_ids",
        "TPipe pipe; pipe.AllocMutexID(); const MutexID second = pipe.AllocMutexID(); pipe.ReleaseMutexID(0); "
        "report(y, {second, pipe.AllocMutexID()});",
        [1, 0],
        only=A950,
    ),
    *[
        reports(
            f"stack_buffer_on_{name}",
            QUEUE + "LocalTensor<uint8_t> rest; PopStackBuffer<uint8_t, TPosition::LCM>(rest); "
            "report(y, {offset(rest), offset(rest) + rest.GetSize()});",
            [128, end],
            chips=chip,
        )
        for name, chip, end in [("a2", A2, 196480), ("the_950", A950, 253952)]
    ],
    reports(
        "pools",
        """
            TPipe pipe;
            TBufPool<TPosition::VECCALC> outer, inner, twin;
            TBuf<> a, b, c, d;
            pipe.InitBufPool(outer, 512);
            pipe.InitBufPool(twin, 256, outer);
            outer.InitBuffer(a, 64);
            outer.InitBufPool(inner, 128);
            inner.InitBuffer(b, 32);
            twin.InitBuffer(c, 32);
            outer.Reset();
            outer.InitBuffer(d, 512);
            report(y, {offset(b.Get<char>()), offset(c.Get<char>()), offset(d.Get<char>())});""",
        [64, 0, 0],
    ),
    Case(
        "more_than_a_pool",
        "TPipe pipe; TBufPool<TPosition::VECCALC> pool; TBuf<> a; pipe.InitBufPool(pool, 64); pool.InitBuffer(a, 96);",
        fault="local-overflow",
    ),
    Case(
        "more_buffers_than_a_pool",
        QUEUE + "TBufPool<TPosition::VECCALC> pool; pipe.InitBufPool(pool, 512); pool.InitBuffer(queue, 5, 32);",
        findings=[("queue-misuse", "declared for 4")],
    ),
    reports(
        "pool_class_of_the_kernel",
        """
            TPipe pipe;
            TBuf<> first, single;
            TQue<TPosition::VECIN, 2> queue;
            Pool pool;
            pipe.InitBuffer(first, 64);
            pipe.InitBufPool(pool, 1024);
            pool.InitBuffer(queue, 2, 128);
            pool.InitBuffer(single, 1, 256);
            auto a = queue.AllocTensor<float>(), b = queue.AllocTensor<float>();
            report(y, {offset(a), offset(b), offset(single.Get<float>())});
            queue.FreeTensor(a);
            queue.FreeTensor(b);""",
        [64, 192, 320],
        declare="""
            struct Pool {
              EXTERN_IMPL_BUFPOOL(Pool, TPosition::VECCALC, 4);
              template <class Buffers>
              void InitBuffer(Buffers& buffers, int count, int bytes) {
                buffers.InitStartBufHandle(GetBufHandle(GetCurBufSize()), count, bytes);
                for (int index = 0; index < count; ++index) {
                  buffers.InitBufHandle(this, index, GetBufHandle(GetCurBufSize()), GetCurAddr(), bytes);
                  SetCurAddr(GetCurAddr() + bytes);
                  SetCurBufSize(GetCurBufSize() + 1);
                }
              }
            };""",
    ),
    reports(
        "allocator",
        """
            LocalMemAllocator<> ub;
            ub.Alloc<float, 3>();
            const auto a = ub.Alloc<TPosition::VECIN, half>(40);
            const auto b = ub.Alloc<TPosition::VECOUT, half, 16>();
            report(y, {offset(a), a.GetSize(), offset(b), ub.GetCurAddr()});""",
        [32, 40, 128, 160],
    ),
    Case(
        "all_256_kib_of_the_950",
        FILL_UB % 256 + "drain(); DataCopy(y, all[65528], 8);",
        y=Out(f32([1] * 8), "GM"),
        chips=A950,
    ),
    Case("more_than_256_kib", FILL_UB % 257, fault="local-overflow", chips=A950),
    Case("more_than_192_kib", FILL_UB % 193, fault="local-overflow", chips=A2),
    declare=SHARED,
)
