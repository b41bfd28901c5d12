/* The least that a measurement library needs for one parallel region. It declares no parameters, so
 * it is compiled apart from OPARI2's header. */
int threads_seen;

void POMP2_Parallel_begin(void)
{
    __atomic_add_fetch(&threads_seen, 1, __ATOMIC_SEQ_CST);
}

#define IGNORE(name)                                                                               \
    void POMP2_##name(void)                                                                        \
    {                                                                                              \
    }

IGNORE(Assign_handle)
IGNORE(Parallel_fork)
IGNORE(Parallel_end)
IGNORE(Parallel_join)
IGNORE(Implicit_barrier_enter)
IGNORE(Implicit_barrier_exit)
